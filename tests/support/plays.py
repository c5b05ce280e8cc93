"""The same few things, done in either game."""


def _is_fast(game):
    return game.table.system.id == "fast"


def step(game, name):
    kind, fields = ("fast_move", {}) if _is_fast(game) else ("percentile_act", {"act": "move"})
    return kind, fields | {"character": name}


def punch(game, name, target):
    weapon = "Fists" if _is_fast(game) else "Unarmed"
    return f"{game.table.system.id}_attack", {"character": name, "weapon": weapon, "targets": [target]}


def harm(game, name, points):
    return "adjust_meter", {"character": name, "meter": "hp" if _is_fast(game) else "body", "by": -points}


def take_a_step(game, name, who="Gwen"):
    kind, fields = step(game, name)
    game.do(who, kind, **fields)


def attack(game, who, name, target, dice, **more):
    kind, fields = punch(game, name, target)
    game.do(who, kind, dice=dice, **fields, **more)


def hurt(game, name, points, who="Gwen"):
    kind, fields = harm(game, name, points)
    game.do(who, kind, **fields)
