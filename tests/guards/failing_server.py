"""`storytable`, with faults that quote what they were given. For test_output.py."""

import asyncio

from app.cli import main
from app.features.chat.commands import Say

say = Say.apply


def fail(self, action, actor):
    secrets = f"{self.text} {action.table.campaign.invite}"
    if "at once" in self.text:
        try:
            int(secrets)
        except ValueError as error:
            raise ExceptionGroup(secrets, [KeyError(secrets)]) from error
    if "later" in self.text:
        asyncio.get_running_loop().call_soon(int, secrets)
    say(self, action, actor)


if __name__ == "__main__":
    Say.apply = fail
    main()
