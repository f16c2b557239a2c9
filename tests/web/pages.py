"""Reading pages in tests."""

from lxml import html

FRAGMENT = {"X-Fragment": "1"}


def parsed(response, status=200):
    assert response.status_code == status, response.request.url
    return html.fromstring(response.text)


def words(tree, path):
    return [node.text_content().strip() for node in tree.xpath(path)]


def crawl(client, *starts):
    """Every page that links lead to."""
    waiting, seen = list(starts), set(starts)
    while waiting:
        page = parsed(client.get(waiting.pop(), follow_redirects=True))
        yield page
        found = {href for href in page.xpath("//a/@href") if href.startswith("/")} - seen
        waiting += found
        seen |= found
