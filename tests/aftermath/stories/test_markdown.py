import pytest

from aftermath.stories.markdown import as_html, checked

REL = 'rel="nofollow noopener noreferrer"'


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("*a* **b** ~~c~~\nd", "<p><em>a</em> <strong>b</strong> <s>c</s><br>\nd</p>"),
        ("# Night", "<h3>Night</h3>"),
        ("    Indented prose", "<p>Indented prose</p>"),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("[x](ftp://club.example)", f"<p><a {REL}>x</a></p>"),
        ("[x](https://club.example)", f'<p><a href="https://club.example" {REL}>x</a></p>'),
        ("![x](https://club.example)", f'<p>!<a href="https://club.example" {REL}>x</a></p>'),
    ],
)
def test_only_plain_markdown_gets_through(written, shown):
    assert as_html(written).strip() == shown


@pytest.mark.parametrize("nesting", ["- " * 8, "> " * 17])
def test_nothing_is_lost_after_the_deepest_that_is_accepted(nesting):
    assert all(word in as_html(checked(f"{nesting}deep\n\nafter")) for word in ("deep", "after"))
