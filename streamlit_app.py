"""The home page."""

from dashboard.ui.frame import open_plain_page
from dashboard.views import home

with open_plain_page("home"):
    home.introduction()
    home.topic_cards()
    home.credits()
