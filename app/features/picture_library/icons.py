"""The icons of the game-icons.net set that a GM can give to an item or a sound."""

_ITEMS = (
    "broadsword plain-dagger battle-axe warhammer wood-club spears bow-arrow crossbow quiver revolver rifle ray-gun "
    "grenade round-shield breastplate visored-helm potion-ball first-aid-kit scroll-unfurled spell-book "
    "wizard-staff treasure-map envelope key lockpicks rope-coil torch old-lantern bread beer-stein knapsack chest "
    "barrel wooden-crate two-coins cut-diamond diamond-ring queen-crown wolf-trap sparkles"
)
_SOUNDS = (
    "musical-notes lyre drum ringing-bell sound-waves crossed-swords bright-explosion footsteps wooden-door raining "
    "lightning-storm whirlwind snowflake-1 big-wave campfire sun moon forest mountains cave-entrance graveyard "
    "village castle modern-city beer-stein galleon spaceship wolf-head dragon-head ghost sparkles"
)

ICONS = {"item": tuple(_ITEMS.split()), "sound": tuple(_SOUNDS.split())}
