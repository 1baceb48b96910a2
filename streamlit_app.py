"""The home page."""

from dashboard.ui.frame import run_plain_page
from dashboard.views import home


def draw() -> None:
    home.introduction()
    home.topic_cards()
    home.credits()


run_plain_page("home", draw)
