"""A law without an id of e-Gov's is known by its title, and every company has a 就業規則."""

from jobun.index.building.editing import Editor
from jobun.index.storage.packing import unpack_law
from jobun.index.storage.store import PackedLaw
from jobun.statute.identity import is_egov_id

KEEP_APART = "if they are different rules, add each with its own --title"


def namesake_warnings(editor: Editor, law: PackedLaw) -> list[str]:
    """For a file that replaces another text of its title, or that would pass for a revision of an unlike one."""
    info = law.info
    volumes = editor.before.revisions.get(info.law_id, ())
    if is_egov_id(info.law_id) or not volumes:
        return []
    replaced = next((volume for volume in volumes if volume.info.revision == info.revision), None)
    old = [provision.text for provision in editor.before.law(replaced or volumes[-1]).provisions]
    new = {provision.text for provision in unpack_law(info, law.chunks).provisions}
    kept = sum(text in new for text in old)
    shares = f"{kept:,} of whose {len(old):,} provisions it keeps"
    if replaced and kept < len(old):
        return [f"it replaces the library's {info.title}, {shares}; {KEEP_APART}"]
    if not replaced and kept * 2 < len(old):
        return [f"it is filed as a revision of the library's {info.title}, {shares}; {KEEP_APART}"]
    return []
