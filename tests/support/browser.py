"""The demo's page in Chromium, worked as a person works it."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 844}


expect.set_options(timeout=60_000)  # only so that a broken test ends


class Screen:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self._settled()

    async def type(self, command, text=""):
        before = await self.messages.last.get_attribute("data-message-id")
        await self.page.get_by_role("textbox", name="Message").fill(command)
        await self.page.get_by_role("option").filter(has_text=command).first.click()
        await self.page.keyboard.type(text)
        await self.page.locator("#channel-composer [type=submit]:visible").click()
        await expect(self.messages.last).not_to_have_attribute("data-message-id", before)
        await self._settled()

    async def tap(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self._settled()

    async def shows(self, text):
        await expect(self.messages.last).to_contain_text(text)

    async def _settled(self):
        await expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")


@asynccontextmanager
async def open_screen(url, viewport):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport=viewport, device_scale_factor=1.5)
        await page.goto(url)
        yield Screen(page)
        await browser.close()
