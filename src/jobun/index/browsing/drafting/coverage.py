"""What a whole reference takes in, beyond the places that its positions name."""

from collections.abc import Iterator, Mapping

from jobun.index.browsing.drafting.counterparts import Run, runs_of
from jobun.index.browsing.drafting.following import Course
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.views import View
from jobun.index.browsing.drafting.wording import subjects
from jobun.resolver.lists import Pointer
from jobun.resolver.references import EXCLUDED


def left_out(run: Run, courses: Mapping[Pointer, Course], old: View) -> set[str]:
    """The old keys of what a parenthesis takes out: 各号（第三号を除く。）."""
    text, end = run.passage.provision.text, run.span.end
    opener = end + len("の規定") * text.startswith("の規定", end)
    for inner in runs_of(run.passage) if text.startswith(("（", "("), opener) else ():
        if inner.span.start == opener + 1 and EXCLUDED.match(text, inner.span.end):
            whole = ([one for one in group if one in courses and not one.form.part] for group in inner.groups)
            return {place.key for group in whole for place in old.spanned([courses[one].old for one in group])}
    return set()


def split_off(
    run: Run, courses: Mapping[Pointer, Course], matching: Matching, old: View, new: View
) -> Iterator[tuple[str, str]]:
    """The old and new keys of what has left a cited article for a new one, or cited 各号 for another paragraph."""
    if not all(pointer in courses for pointer in run.pointers):
        return  # the drafter has been at the list
    groups = [[courses[pointer] for pointer in group] for group in run.groups]
    named = {place.key for group in groups for place in new.spanned([course.wanted for course in group])}
    for group in (group for group in groups if all(course.is_untouched for course in group)):
        for place in dict.fromkeys(old.spanned([course.old for course in group])):
            for was, now in matching.split_off(place):
                if named.isdisjoint((now.key, now.scope + now.article)):
                    yield was, now.key
    yield from _items_gone(run, courses, matching, old)


def _items_gone(
    run: Run, courses: Mapping[Pointer, Course], matching: Matching, old: View
) -> Iterator[tuple[str, str]]:
    wanted = {place.key for pointer in run.pointers for place in courses[pointer].wanted}
    for pointer in run.pointers:
        course = courses[pointer]
        if course.is_untouched and course.wanted and subjects(pointer.form, course.old) != course.old:
            for place in course.old:
                now = matching.moved(place) if place.item else None
                is_elsewhere = now and wanted.isdisjoint(one.key for one in (now, *subjects(pointer.form, [now])))
                if now and is_elsewhere and place.key not in left_out(run, courses, old):
                    yield place.key, now.key
