"""What cites a provision, what punishes its breach, and definitions, as reached from an article or a search."""

from web.pages import parsed, words


def follow(client, page, text):
    return parsed(client.get(page.xpath("//main//a[contains(., $text)]/@href", text=text)[0]))


def test_an_article_leads_to_what_cites_it_in_every_law(port):
    page = follow(port, parsed(port.get("/laws/port/第2条?as_of=2025-04-01")), "引用している条文（")
    assert words(page, "//ol[@class='hits']/li/a")[-2:] == [
        "港湾利用法 第5条第1項（罰則）",
        "港湾利用法施行令 第1条第1項",
    ]
    assert words(page, "//ol[@class='hits']//mark")[-1].endswith("第二条第一項")
    narrowed = follow(port, page, "港湾利用法施行令")
    assert words(narrowed, "//ol[@class='hits']/li/a") == ["港湾利用法施行令 第1条第1項"]
    assert narrowed.xpath("//input[@id='as-of']/@value") == ["2025-04-01"]


def test_an_article_leads_to_its_penalty_and_none_found_is_no_all_clear(port):
    page = follow(port, parsed(port.get("/laws/port/第2条")), "違反したときの罰則")
    assert words(page, "//ol[@class='hits']//mark") == ["十万円以下の罰金に処する"]
    assert words(parsed(port.get("/penalties/port/第2条?page=9")), "//ol[@class='hits']/li/a") == [
        "港湾利用法 第5条第1項"
    ]
    none = words(parsed(port.get("/penalties/port/第1条")), "//main")[0]
    assert "見つかりませんでした" in none and "罰則がないとは限りません" in none


def test_a_search_for_one_term_leads_to_its_definitions(port):
    page = follow(port, parsed(port.get("/search?q=利用者")), "定義を法令ごとに見る")
    assert words(page, "//ol[@class='hits']/li/a") == ["港湾利用法 第2条第1項"]
    assert words(page, "//ol[@class='hits']//mark") == ["「利用者」"]
    assert "見つかりませんでした" in words(parsed(port.get("/definitions?term=宇宙船")), "//main")[0]
