"""What the page and the editor ask of the server. These routes are theirs alone, and no part of the API."""

from fastapi import APIRouter

from fairgen.web.page import drawings, offers, scenes

router = APIRouter(prefix="/page", include_in_schema=False)
for module in offers, scenes, drawings:
    router.include_router(module.router)
