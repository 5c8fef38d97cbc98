import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support import chromium

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield browser
        browser.close()
