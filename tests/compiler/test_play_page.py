"""The playground's page, in headless Chromium."""

import os
import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
GRAMMAR = "lexicon Root\n    cat\n"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as started:
        yield started.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser):
    """A test fails if the page throws, breaks its policy or asks another host."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def main(tmp_path):
    (path := tmp_path / "main.morph").write_text(GRAMMAR)
    return path


def editor(page):
    return page.locator("textarea:visible")


def append(page, text):
    editor(page).press("Control+End")
    page.keyboard.insert_text(text)


def test_the_first_example_is_explained_as_one_types(page, serve):
    page.goto(serve().url)
    expect(page.locator("#levels summary")).to_have_text("spies → spy+Noun+Pl")
    expect(page.locator("#score")).to_have_text("4/4")
    page.locator("td.changed").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text('y:i  rule "y to i"')
    page.locator("td.changed").first.press("Enter")
    expect(page.locator("#paint .here")).to_have_text('rule "y to i"')
    expect(page.locator("#paint .here .keyword")).to_have_text("rule")
    page.keyboard.press("Control+k")
    page.keyboard.type("die+Verb+Prog")
    expect(page.locator("#levels summary")).to_have_text("die+Verb+Prog → dying")
    page.fill("#item", "foxs")
    expect(page.locator(".obstacle").first).to_contain_text('rule "epenthesis"')
    page.fill("#item", "fox")
    page.get_by_role("tab", name="Levels").press("ArrowRight")
    expect(page.locator("#paradigm td")).to_have_text(["foxes", "fox"])
    page.select_option("#grammar", label="plurals.lexc + plurals.twol")
    expect(page.locator("#files button")).to_have_text(["plurals.lexc", "plurals.twol"])
    expect(page.locator("#score")).to_have_text("3/3")
    expect(page.locator("#save")).to_be_hidden()


def test_errors_and_failed_tests_are_marked_and_linked(page, serve, main):
    main.write_text('include "more.morph"\n' + GRAMMAR)
    (main.parent / "more.morph").write_text("lexicon Root\n    😀 -> Missing\n")
    page.goto(serve(main).url)
    page.locator("#problems").get_by_role("link", name="more.morph:2").click()
    expect(page.locator("#paint span.error")).to_have_text("Missing")
    editor(page).fill("test cat -> dog\n")
    expect(page.locator("#status")).to_have_text("1 test failed")
    expect(page.locator("#gutter .error")).to_have_text("1")


def test_text_survives_a_reload_and_never_overwrites_a_change(page, serve, main):
    page.goto(serve(main).url)
    append(page, "    dog\n")
    page.reload()
    expect(editor(page)).to_have_value(GRAMMAR + "    dog\n")
    page.keyboard.press("Control+s")
    expect(page.locator("#save")).to_be_disabled()
    assert main.read_text() == GRAMMAR + "    dog\n"

    append(page, "    mine\n")
    main.write_text(theirs := GRAMMAR + "    theirs\n")
    page.reload()
    expect(page.locator("#save")).to_be_enabled()
    page.keyboard.press("Control+s")
    expect(page.get_by_role("dialog")).to_contain_text("changed on disk")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my text").click()
    assert download.value.path().read_text() == GRAMMAR + "    dog\n    mine\n"
    assert main.read_text() == theirs
    page.get_by_role("button", name="Discard my text").click()
    expect(editor(page)).to_have_value(theirs)

    main.write_text(GRAMMAR)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(editor(page)).to_have_value(GRAMMAR)


def test_nothing_is_saved_or_discarded_before_the_file_has_loaded(page, serve, main):
    held = []
    page.route("**/api/load", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/load"):
        page.goto(serve(main).url)
    page.keyboard.press("Control+s")
    for button in "#save", "#revert", "#download":
        expect(page.locator(button)).to_be_disabled(timeout=2000)
    held[0].continue_()
    expect(editor(page)).to_have_value(GRAMMAR)
    expect(page.locator("#download")).to_be_enabled()
    assert main.read_text() == GRAMMAR


def test_grammar_text_stays_text(page, serve, main):
    pytest.importorskip("pygraphviz")
    name = "<img src=x onerror=alert(1)> &amp; \\N </svg>"
    main.write_text(f'{GRAMMAR}rule "{name}"\n    t:d <=> _ .#.\n')
    page.goto(serve(main).url)
    expect(page.locator("#levels")).to_contain_text(name)
    expect(page.locator("#paint")).to_contain_text(name)
    page.get_by_role("tab", name="Diagrams").click()
    page.select_option("#subject", label=f"Rule: {name}")
    expect(page.locator("#picture svg")).to_contain_text(f'rule "{name}": 3 states')
    expect(page.locator("main img")).to_have_count(0)


def test_a_long_file_is_painted_where_it_is_edited(page, serve, main):
    main.write_text("lexicon Root\n" + "".join(f"    w{n}\n" for n in range(20_000)))
    page.goto(serve(main).url)
    page.fill("#item", "w19000")
    page.get_by_role("link", name="main.morph:19002").click()
    expect(editor(page)).to_be_focused()
    page.keyboard.type("x")
    expect(page.locator("#paint .here")).to_have_text("xw19000")
    expect(page.locator(".verdict")).to_have_text("w19000 has no analysis.")
    assert page.locator("#paint > div").count() < 100


def test_the_page_carries_on_after_a_runaway(page, serve, main):
    os.mkfifo(main.parent / "pipe.morph")
    page.goto((playground := serve(main)).url)
    expect(page.locator("#levels summary")).to_have_text("cat → cat")
    playground.worker.seconds = 0.3
    append(page, 'include "pipe.morph"\n')
    expect(page.locator("#problems")).to_contain_text("the compiler was stopped")
    playground.worker.seconds = 60
    page.keyboard.press("Control+z")
    expect(page.locator("#status")).to_have_text("No errors")
