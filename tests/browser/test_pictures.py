import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness
from dashboard.exports.pictures import encoded


def test_the_rank_sweep_scrubs_without_the_server(browser, server):
    with browser.new_context(locale="en-GB") as context:
        page, sent = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        page.goto(f"{server.address}/svd?scene=guess-the-picture")
        picture = page.locator(".js-plotly-plot image")
        expect(picture).to_be_visible()
        harness.settle(page)
        at_rank_one = picture.get_attribute("xlink:href")
        sent.clear()

        for _ in range(4):
            page.get_by_role("slider", name="Rank k").press("ArrowRight")
        expect(page.locator("output")).to_contain_text("Rank 5")
        expect(picture).not_to_have_attribute("xlink:href", at_rank_one)
        assert sent == []


def test_a_photograph_is_uploaded_reduced_and_then_used_in_full(visit):
    photograph = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 1000, 3), np.uint8))
    page = visit("/svd")
    page.locator("input[type=file]").set_input_files(
        {"name": "holiday.jpg", "mimeType": "image/jpeg", "buffer": encoded(photograph, "JPEG")}
    )
    expect(page.get_by_text("800 × 160 pixels, colour")).to_be_visible()
    page.get_by_text("Full size (1,000 × 200)").click()
    expect(page.get_by_text("1,000 × 200 pixels, colour")).to_be_visible()
