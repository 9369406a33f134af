"""Which notebooks make the front page's course, how they are numbered, and each one's picture."""

from base64 import b64encode
from pathlib import Path

import pytest

from labwidget.site import lessons
from labwidget.site.page import notebook_lists, thumbnails

from ..positions import ROOT

SVG = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script>go()</script></svg>'
PNG = b"\x89PNG\r\n\x1a\n..."


def notebook(path, title="Title", picture=None):
    return lessons.Lesson(path, title, "", "", picture)


def output(kind, data, **more):
    return {"source": "", "outputs": [{"text": "printed"}, {"data": {kind: data}}], **more}


def pasted(source, data=PNG):
    return {"source": [source], "attachments": {"a b.png": {"image/png": b64encode(data).decode()}}}


@pytest.mark.parametrize(
    ("paths", "numbers"),
    [
        (["games", "course/1-a", "course/2-b"], [None, 1, 2]),
        (["00 start", "01 next", "Leçon_4", "the year 3"], [0, 1, 4, None]),
        (["week 1/a", "week 1/b", "week 2/a"], [1, 2, 3]),
        (["autumn/1", "autumn/2", "spring/1"], [1, 2, 3]),
        (["2030-01-05", "2031-01-05"], [1, 2]),
        (["costs", "dijkstra2"], [None, None]),
    ],
)
def test_names_decide_what_is_a_lesson_and_its_number(paths, numbers):
    notebooks = [notebook(f"{path}.ipynb") for path in paths]
    assert list(map(notebook_lists.course_of(notebooks).get, notebooks)) == numbers


def test_a_title_loses_only_the_number_that_its_badge_shows():
    titles = ["Lesson 1: Graphs", "2. Costs", "Part 9: Bots", "4 ways out"]
    course = [notebook(f"{k}.ipynb", title) for k, title in enumerate(titles, 1)]
    html = notebook_lists.html(course, lambda _: "")
    for title in ("Graphs", "Costs", "Part 9: Bots", "4 ways out"):
        assert f"<strong>{title}</strong>" in html
    assert "More notebooks" not in html


def test_the_first_picture_is_used_unless_a_cell_is_tagged():
    drawn, photo = (
        output("image/svg+xml", SVG.splitlines(True)),
        pasted("![](attachment:a%20b.png)"),
    )
    assert thumbnails.stored_in([drawn, photo]) == (".svg", SVG.encode())
    assert thumbnails.stored_in([photo, drawn]) == (".png", PNG)
    tagged = photo | {"metadata": {"tags": ["thumbnail"]}}
    assert thumbnails.stored_in([drawn, tagged]) == (".png", PNG)


@pytest.mark.parametrize(
    "cell",
    [
        pasted("Its line was deleted."),
        pasted("![](attachment:a b.png)", PNG + bytes(thumbnails.LARGEST)),
        output("image/png", "not base64: é"),
        output("image/png", b64encode(b"not a picture").decode()),
        output("image/png", {"odd": 1}),
        output("image/svg+xml", "<svg>\ud800</svg>"),
        output("text/html", SVG),
        {"source": "", "outputs": 3, "attachments": [], "metadata": {"tags": None}},
    ],
    ids=range(8),
)
def test_what_is_no_usable_picture_is_passed_over(cell):
    assert thumbnails.stored_in([cell]) is None


def test_a_picture_is_a_file_of_its_own_and_each_title_has_its_own_maze():
    published = []
    own = thumbnails.Thumbnail(".svg", SVG.encode())
    listed = [notebook("a", "A", own), notebook("b", "B"), notebook("c", "C"), notebook("d", "B")]
    html = notebook_lists.html(listed, lambda picture: published.append(picture) or "picture.svg")
    assert "<script" not in html
    assert published[0] == own
    assert published[1] == published[3] != published[2]


def test_each_of_our_lessons_has_a_small_picture_of_its_own():
    folder = ROOT / "notebooks"
    course = notebook_lists.course_of(
        lessons.stage(folder, lessons.find(folder, Path("out")), Path())
    )
    assert list(course.values()) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert len({lesson.picture for lesson in course}) == 8
    assert max(len(lesson.picture.data) for lesson in course) < 50_000
