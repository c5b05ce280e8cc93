"""Reading lists of treasure."""

import pytest

from app.features.loot.names import key_of
from app.features.loot.typed import Reader
from app.i18n import LANGUAGES
from app.rules import Refusal


def read(text, currencies=(), language="en"):
    """Each thing as `count name (note)`, with a coin before money. Dice total 7."""
    things = Reader(currencies, lambda dice: 7, LANGUAGES[language]).read(text)
    return " | ".join(f"{'¤' * t.money}{t.count} {t.name}" + (f" ({t.note})" if t.note else "") for t in things)


LISTS = {
    "3 torches": "3 torches",
    "Potion of healing x2 (2d4+2)": "2 Potion of healing (2d4+2)",
    "Potion of healing (2d4+2) ×2": "2 Potion of healing (2d4+2)",
    "2x Potion": "2 Potion",
    "2 × Potion": "2 Potion",
    "x2 Potion": "2 Potion",
    "Potion 2x": "2 Potion",
    "Torches (3)": "3 Torches",
    "Torches: 3": "3 Torches",
    "Arrows, 20": "20 Arrows",
    "Arrows - 20": "20 Arrows",
    "3 xylophones": "3 xylophones",
    "Box 2": "1 Box 2",
    "a dagger and two rubies": "1 dagger | 2 rubies",
    "A dozen eggs.": "12 eggs",
    "Flint and steel": "1 Flint and steel",
    "３ torches": "3 torches",
    "1,250 gp": "¤1250 gp",
    "1.250 gp": "¤1250 gp",
    "1\u202f250 gp": "¤1250 gp",
    "50gp": "¤50 gp",
    "1 gp": "¤1 gp",
    "1.5k credits": "¤1500 credits",
    "$1,200": "¤1200 $",
    "30 €": "¤30 €",
    "Gold: 50": "¤50 Gold",
    "gp 50": "¤50 gp",
    "200 gold pieces": "¤200 gold pieces",
    "12 gp 5 sp": "¤12 gp | ¤5 sp",
    "12gp,5sp": "¤12 gp | ¤5 sp",
    "30 shells (money), 4 shells": "¤30 shells | ¤4 shells",
    "a gold crown": "1 gold crown",
    "3 gold rings": "3 gold rings",
    "3d6 gp": "¤7 gp",
    "3W6 gp": "¤7 gp",
    "2d6 x 10 sp": "¤70 sp",
    "1d4+1 gems": "7 gems",
    "50 ft of rope": "1 50 ft of rope",
    "10-foot pole": "1 10-foot pole",
    "Rope, 50 ft.": "1 Rope (50 ft)",
    "Rope (50 ft)": "1 Rope (50 ft)",
    "Sword, rusty": "1 Sword (rusty)",
    "+1 sword": "1 +1 sword",
    "Sword +1": "1 Sword +1",
    "9mm pistol": "1 9mm pistol",
    "3 rubies worth 50 gp each": "3 rubies (worth 50 gp each)",
    "Ring - cursed, warm to the touch": "1 Ring (cursed, warm to the touch)",
    "Letter: sealed, for the duke": "1 Letter (sealed, for the duke)",
    "Gem (red, 1,000 gp), 1,250 gp; rope": "1 Gem (red, 1,000 gp) | ¤1250 gp | 1 rope",
    "Rope, torch, and dagger": "1 Rope | 1 torch | 1 dagger",
    "Gold: 50, Silver: 20": "¤50 Gold | ¤20 Silver",
    "Treasure: 5 gp, a key": "¤5 gp | 1 key",
    "In the chest:\r\n\r\n- 3 torches\n* **Key**\n•\tMap\n2. Lamp\n- [ ] Oil\n---": (
        "3 torches | 1 Key | 1 Map | 1 Lamp | 1 Oil"
    ),
    "Item\tQty\tNote\nTorch\t3\tAn hour each\n20\tgp": "3 Torch (An hour each) | ¤20 gp",
    "| Item | Qty |\n|---|--:|\n| Torch | 3 |": "3 Torch",
    "3 факела": "3 факела",
    "3d6 × 10 gold pieces": "¤70 gold pieces",
    "2d6 × 10 silver": "¤70 silver",
    "1d4 x 1,000 copper coins": "¤7000 copper coins",
    "25 gp gem": "1 gem (worth 25 gp)",
    "a 100 gp pearl": "1 pearl (worth 100 gp)",
    "three 50 gp gems": "3 gems (worth 50 gp each)",
    "2 × 100gp pearls": "2 pearls (worth 100gp each)",
    "1,500 gp tiara": "1 tiara (worth 1,500 gp)",
    "200 gp worth of silk": "1 silk (worth 200 gp)",
    "Ruby 500 gp": "1 Ruby (500 gp)",
    "4 garnets @ 10 gp each": "4 garnets (10 gp each)",
    "6 agates, 10 gp each": "6 agates (10 gp each)",
    "2-8 gems": "7 gems",
    "100–600 cp": "¤700 cp",
    "Dagger (1-4)": "1 Dagger (1-4)",
    "£3 10s 6d": "¤3 £ | ¤10 shillings | ¤6 pence",
    "sword +1, +3 vs. dragons": "1 sword +1 (+3 vs. dragons)",
    "+1 sword, +2 shield": "1 +1 sword | 1 +2 shield",
    "10 arrows + 1": "10 arrows +1",
    "4 x 10 ft poles": "4 10 ft poles",
    "twenty-five gold pieces and two dozen candles": "¤25 gold pieces | 24 candles",
    "two hundred and fifty sp": "¤250 sp",
    "half a dozen spikes": "6 spikes",
    "about 300 g.p.": "¤300 g.p",
    "a large, ornate mirror and a comb": "1 large, ornate mirror | 1 comb",
    "a goblet, set with opals, worth 80 gp": "1 goblet (set with opals, worth 80 gp)",
    "A pouch containing 30 gp and 2 gems": "1 pouch | ¤30 gp | 2 gems",
    "a sack of 200 cp": "1 sack | ¤200 cp",
    "45 sp in a leather purse": "¤45 sp | 1 leather purse",
    "a necklace of 12 gold beads": "1 necklace of 12 gold beads",
    "A wand that holds 3 charges": "1 wand that holds 3 charges",
    "The chest contains 600 cp, 110 sp": "¤600 cp | ¤110 sp",
    "Treasure. Under the bed are 40 ep and a key.": "¤40 ep | 1 key",
    "The ogre has 30 gp. His sack holds two hams.": "¤30 gp | 2 hams",
    "A search of the desk reveals a map, along with 12 pp.": "1 map | ¤12 pp",
    "Hoard: 900 cp, 2 opals": "¤900 cp | 2 opals",
    "Goblin chief: 12 gp and a horn": "¤12 gp | 1 horn",
    "Pearl: 100 gp": "1 Pearl (100 gp)",
    "A jade frog. It is worth 40 gp.": "1 jade frog (It is worth 40 gp)",
    "Chain mail +1, shield +2": "1 Chain mail +1 | 1 shield +2",
    "Wand of fear, 12 charges": "1 Wand of fear (12 charges)",
    "20 arrows, 3 of them silvered": "20 arrows (3 of them silvered)",
    "an ivory horse, 60 gp value": "1 ivory horse (60 gp value)",
    "600 cp in three sacks": "¤600 cp | 3 sacks",
    "100 gp in assorted coins": "¤100 gp (in assorted coins)",
    "2d4 × 100 gp in jewellery": "1 jewellery (worth 700 gp)",
    "1d6 gems worth 1d4 × 10 gp each": "7 gems (worth 70 gp each)",
    "a ring set with a ruby and two pearls (250 gp)": "1 ring set with a ruby and two pearls (250 gp)",
    "The bandits have 14 gp and 32 sp between them.": "¤14 gp | ¤32 sp (between them)",
    "Those who search the nest find 23 sp and a spoon.": "¤23 sp | 1 spoon",
    "A map. 30 gp. Two torches.": "1 map | ¤30 gp | 2 torches",
    "250 gold piece necklace": "1 necklace (worth 250 gold piece)",
    "3 gp 2 torches": "¤3 gp | 2 torches",
    "Potion of healing 2d4+2": "1 Potion of healing (2d4+2)",
    "Gems x 1d4": "7 Gems",
    "Gold 3d6": "¤7 Gold",
    "Treasure: None.\nBag of holding\nrope": "1 Bag of holding | 1 rope",
    "Bell of St. Anne": "1 Bell of St. Anne",
    "The Sword of Kings": "1 The Sword of Kings",
    "a silver ring with a small\nruby": "1 silver ring with a small ruby",
    "A gold comb shaped like a leaping river\nsalmon\nRope": "1 gold comb shaped like a leaping river salmon | 1 Rope",
    "a cup worth 25\ngp, and a tin-\nlined pot (very\nold)": "1 cup (worth 25 gp) | 1 tin-lined pot (very old)",
    "a silver ring with a very small red stone\nrope": "1 silver ring with a very small red stone | 1 rope",
}


@pytest.mark.parametrize("text", LISTS)
def test_lists_are_read_as_people_write_them(text):
    assert read(text) == LISTS[text]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "Type what to add"),
        ("rope\n12.50 gp", "“12.50 gp”: A quantity is a whole number"),
        ("0.500 gp", "whole number"),
        ("0 torches", "from 1 to"),
        ("9" * 30 + " gp", "from 1 to"),
        ("-5 gp", "cannot be negative"),
        ("The chest is locked and trapped.", "reads as a sentence"),
        ("The chest holds 5 gp. The lid is trapped.", "reads as a sentence"),
        ("Each goblin carries 2d6 sp", "in all"),
        ("10 gp per goblin", "in all"),
        ("Total value: 350 gp", "twice"),
        ("50 gp each", "in all"),
        ("25% chance of 1d4 gems", "Say which"),
        ("50 gp or a potion", "Say which"),
        ("8-2 gems", "A range goes"),
        ("250", "Say what it is"),
        ("(sharp)", "Say what it is"),
        ("Rope (" + "x" * 501 + ")", "at most 500"),
        ("x" * 1001, "at most 1,000"),
        ("rope\n" * 201, "at most 200"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_list_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        read(text)
    assert refused.value.field == "text"


def test_a_currency_that_the_table_uses_is_money():
    assert (read("1 shell", ["shell"]), read("9 shells")) == ("¤1 shell", "9 shells")


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("3 torches\nTorch", 1),
        ("2 knives\nknife", 1),
        ("2 rubies\nRuby", 1),
        ("2 glasses\nglass", 1),
        ("2 potions of healing\nPotion of Healing", 1),
        ("5 gp\n5 gold\n5 Gold Pieces\n5 gold coins", 1),
        ("5 gp\n5 sp", 2),
        ("Key (iron)\nKey (brass)", 2),
        ("Cap\nCape", 2),
        ("Pip\nPipe", 2),
        ("Wolf\nWool", 2),
    ],
)
def test_like_things_share_a_stack(text, stacks):
    assert len({key_of(thing) for thing in Reader((), int).read(text)}) == stacks
