from pathlib import Path

from playwright.sync_api import expect

from benchmarks import harness


def save(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return Path(download.value.path()).read_bytes()


def test_figures_save_as_svg_and_png(visit):
    page = visit("/pca?tab=take")
    expect(page.locator(harness.CHART).first).to_be_visible()
    assert b"Chinstrap" in save(page, "Save as SVG")
    assert save(page, "Save as PNG").startswith(b"\x89PNG")


def test_the_report_is_in_the_visitors_language_and_draws_offline(visit, tmp_path):
    page = visit("/pca?tab=take&lang=zh")
    (tmp_path / "report.html").write_bytes(save(page, "报告"))
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_role("heading", name="主成分分析")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    expect(page.locator(".point").first).to_be_visible()
