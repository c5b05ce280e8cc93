from typing import Annotated

from fastapi import Form

Typed = Annotated[str, Form()]
