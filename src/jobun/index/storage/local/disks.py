"""A library must be on a local disk: SQLite's log needs memory and locks that machines cannot share."""

from pathlib import Path

import psutil

from jobun.errors import LibraryError

_NETWORK_FILE_SYSTEMS = frozenset(
    {"afpfs", "afs", "ceph", "cifs", "glusterfs", "lustre", "nfs", "nfs4", "rclone", "smb3", "smbfs", "sshfs", "webdav"}
)


def refuse_network_share(folder: Path) -> None:
    if kind := _network_kind(folder.resolve()):
        raise LibraryError(
            f"{folder} is on a network share ({kind}), where a library would be damaged; "
            "copy it to a local disk and name that with --library, or share one through OpenSearch"
        )


def _network_kind(path: Path) -> str:
    """Windows resolves a mapped drive to its server's name."""
    if path.drive.startswith("\\\\") and not path.drive.endswith(":"):
        return path.drive
    # Of two mounts in one place, the later hides the earlier.
    kinds = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    kind = next((kinds[place] for place in (path, *path.parents) if place in kinds), "").removeprefix("fuse.")
    return kind if kind in _NETWORK_FILE_SYSTEMS else ""
