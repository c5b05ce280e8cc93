"""The two pages that every demo table has, besides its adventure's own."""

from app.demo.adventure import Page

FOR_THE_GM = Page(
    "Start here: running the demo",
    """\
A fight is under way, and you are its GM. Try anything: **Undo** takes back a move.

1. Open **Fight**. Tick a foe, attack with whoever is acting, and end the turn.
2. On the **Map**, drag a token, open a door, and look at it as the players do. They see only what their heroes see.
3. In the outline, the second scene has your own notes and then a handout. Press **Show** beside the handout.
4. Open the invite, under **Table**, in a private window or on a phone. Take a hero there, and tap the **X-Card**.

Dice in a page are buttons: try 2d6+1. Press **Edit** to see how this page is written.

To start afresh, delete this campaign under **Table** and run the server with `--demo` again.
""",
)
FOR_PLAYERS = Page(
    "Party notes",
    """\
Everyone can write in this page, even at the same time. A page that you start yourself is private, even from the GM.

# If you have just joined
- Under **Sheets**, press **Play** beside a hero.
- On your turn, drag your token on the **Map**, then attack under **Fight**.
- The **X-Card** pauses the game, and nobody is told who tapped it.

# Clues and loot
""",
    "public",
    joint=True,
)
