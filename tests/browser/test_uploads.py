import io
import time

import numpy as np
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness

MESSY = "成绩表\n姓名;a*b*c;:red[x];$y$\n" + "".join(
    f"学生{i};{i % 7},5;{i * i % 11},25;{i % 5},75\n" for i in range(30)
)


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


def test_a_table_uploaded_once_is_on_every_page_and_survives_a_bad_upload(visit):
    page = visit("/data")
    upload(page, "marks.csv", MESSY.encode("gbk"))
    expect(page.locator(".st-key-lead")).to_contain_text("30 of 30 rows")
    upload(page, "broken.xlsx", b"PK\x03\x04 not a workbook")
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    for name, route in (("Statistics", "statistics"), ("Spectral", "spectral"), ("PCA", "pca")):
        page.locator("[class*=st-key-nav-at-]").get_by_role("link", name=name).click()
        expect(page.locator(f".st-key-nav-at-{route}")).to_be_visible()
        expect(page.locator(".st-key-lead")).to_contain_text("marks.csv · 30 of 30 rows")
    for name in ("a*b*c", ":red[x]", "$y$"):
        expect(page.locator(".js-plotly-plot").first).to_contain_text(name)


def test_a_photograph_from_a_phone_comes_up_upright(visit):
    pixels = np.random.default_rng(0).integers(0, 256, (60, 90, 3), np.uint8)
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(pixels).save(file, "JPEG", exif=exif)
    page = visit("/svd")
    upload(page, "photo.jpg", file.getvalue())
    expect(page.locator(".st-key-lead")).to_contain_text("photo.jpg · 60 × 90 pixels")


def test_a_typed_count_reaches_the_result_and_the_link(visit):
    page = visit("/statistics")
    grid = page.get_by_test_id("stDataFrame").locator("canvas").first
    expect(grid).to_be_visible()
    box = grid.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] - 20, box["y"] + box["height"] - 15)
    page.locator("#portal textarea").fill("384")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-lead")).to_contain_text("551 cases")
    page.reload()
    expect(page.locator(".st-key-lead")).to_contain_text("551 cases")


@pytest.mark.skipif(not psutil.LINUX, reason="Reads a process’s counters as Linux keeps them.")
def test_a_large_upload_never_touches_the_disk_and_is_released(browser, tmp_path):
    file = tmp_path / "large.bmp"
    Image.new("RGB", (4000, 4000), "teal").save(file)
    command = (*harness.APP, "--server.disconnectedSessionTTL=2")
    # Without a floor on the allocator's threshold, freed memory might stay with the process.
    environment = {"MALLOC_MMAP_THRESHOLD_": "65536"}
    with harness.serve(command, environment=environment) as server:
        memory = psutil.Process(server.pid).memory_info
        with browser.new_context(locale="en-GB") as context:
            page = context.new_page()
            page.goto(f"{server.address}/svd")
            expect(page.locator(harness.CHART).first).to_be_visible()
            page.locator("input[type=file]").set_input_files(file)
            expect(page.locator(".st-key-lead")).to_contain_text("large.bmp")
            holding = memory().rss
            # A temporary file may have no name, but writing it would be counted.
            assert psutil.Process(server.pid).io_counters().write_chars < file.stat().st_size / 2
        deadline = time.monotonic() + 60
        while holding - memory().rss < 1.5 * file.stat().st_size:
            assert time.monotonic() < deadline, "The file and its pixels are still held."
            time.sleep(0.3)
