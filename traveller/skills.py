"""The skill list: names, abbreviations, and which skill covers which."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(" ".join(name.split()) for name in text.split(","))


JACK_O_TRADES = "Jack-o-Trades"

MELEE = _names("""Axe, Battle Axe, Bayonet, Blade, Blade Combat, Brawling, Broadsword, Cudgel,
    Cutlass, Dagger, Foil, Halberd, Hand Axe, Hand Combat, Large Blade, Melee, Pike, Polearm,
    Small Blade, Spear, Sword""")
_GUNS = _names("""Advanced Combat Rifle, Assault Rifle, Auto Pistol, Auto Rifle, Body Pistol,
    Carbine, Combat Rifleman, Energy Weapons, Gauss Rifle, Handgun, Laser Carbine, Laser Pistol,
    Laser Rifle, Laser Weapons, Neural Weapons, Pistol, Revolver, Rifle, Rifleman, Shotgun,
    Snub Pistol, Submachine Gun""")
RANGED = _GUNS + _names("""Archaic Weapons, Autocannon, Blowgun, Bola, Boomerang, Bow, Crossbow,
    Early Firearms, Field Artillery Gunnery, Grenade Launcher, Gun Combat, Gunnery, Heavy Weapons,
    High Energy Weapons, Light Assault Gun, Machine Gun, Mass Drivers, Meson Guns,
    Mortars and Howitzers, Screens, Sling, Spinal Weapons, Turret Weapons, VRF Gauss Gun""")
# No rulebook splits the skills for the pools; this split is model-labelled.
COMBAT = frozenset(
    MELEE + RANGED + _names("Tactics, Fleet Tactics, Ship's Tactics, Space Combat, Special Combat")
)
VEHICLES = _names("""Air/Raft, ATV, Grav Belt, Grav Vehicle, Helicopter, Hovercraft,
    Jet-Propelled Aircraft, Large Watercraft, Lighter-Than-Air Craft, Prop-Driven Aircraft,
    Small Watercraft, Submersible, Tracked Vehicle, Wheeled Vehicle""")
_OTHERS = _names("""Admin, Artisan, Battle Dress, Biology, Bribery, Broker, Carousing, Chemistry,
    Combat Engineering, Communications, Computer, Demolitions, Disguise, Electronics, Engineering,
    Equestrian, Forensic, Forgery, Forward Observer, Gambling, Genetics, Gravitics,
    Guard/Hunting Beasts, Herding, High-G Environ, History, Hunting, Instruction, Interrogation,
    Interview, Intrusion, Jack-o-Trades, Leader, Legal, Liaison, Linguistics, Mechanical, Medical,
    Naval Architect, Navigation, Persuasion, Physics, Pilot, Prospecting, Recon, Recruiting,
    Robot Ops, Robotics, Sensor Ops, Ship's Boat, Stealth, Steward, Streetwise, Survey, Survival,
    Trader, Vacc Suit, Vehicle, Zero-G Environ""")
SKILLS = COMBAT.union(VEHICLES, _OTHERS)

# Holding the key means holding each member at the same level.
INCLUDES = {
    "ATV": _names("Tracked Vehicle, Wheeled Vehicle"),
    "Axe": _names("Battle Axe, Hand Axe"),
    "Battle Dress": _names("Vacc Suit"),
    "Combat Rifleman": _names("Advanced Combat Rifle, Assault Rifle, Carbine, Gauss Rifle, Rifle"),
    "Handgun": _names("Body Pistol, Pistol, Revolver, Snub Pistol"),
    "Heavy Weapons": _names(
        "Autocannon, Grenade Launcher, Light Assault Gun, Machine Gun, VRF Gauss Gun"
    ),
    "Large Blade": _names("Broadsword, Cutlass, Sword"),
    "Laser Weapons": _names("Laser Pistol, Laser Rifle"),
    "Polearm": _names("Bayonet, Halberd, Pike, Spear"),
    "Rifleman": _names("Auto Rifle, Carbine, Rifle, Shotgun"),
    "Small Blade": _names("Blade, Dagger"),
}
INCLUDES_AT_ZERO = {
    "High-G Environ": _names("Laser Weapons, Laser Pistol, Laser Rifle, Energy Weapons")
}
# Parents whose members are specialities: `Rifle-1` is `Gun Combat (Rifle)-1`.
CASCADES = {
    "Blade Combat": tuple(
        name for name in MELEE if name not in ("Blade Combat", "Brawling", "Hand Combat", "Melee")
    ),
    "Gun Combat": _GUNS,
    "Vehicle": VEHICLES,
}

# Spacing, case and punctuation never matter, so `VaccSuit` and `J-o-T` need no entry.
ALIASES = {
    "Admin": "Administration",
    "Advanced Combat Rifle": "ACR",
    "Auto Pistol": "Automatic Pistol",
    "Auto Rifle": "Automatic Rifle",
    "Battle Dress": "Battle Drss, BD",
    "Brawling": "Brawl",
    "Carousing": "Carouse",
    "Combat Engineering": "Combat Engineer, Cbt Eng, Combat Eng, Cbt Engineer",
    "Combat Rifleman": "CbtR",
    "Communications": "Comm, Comms, Commo, Communication",
    "Computer": "Computers, Comp",
    "Demolitions": "Demolition, Demo",
    "Electronics": "Electronic, Elec",
    "Engineering": "Engineer, Engnrng, Eng",
    "Field Artillery Gunnery": "FA Gunnery",
    "Fleet Tactics": "Fl Tactics, Fl Tcts",
    "Forensic": "Forensics",
    "Forward Observer": "Fwd Obs, Fwd Obsv, Fwd Obsvr, Fwd Observer, FO",
    "Grav Vehicle": "Grav Veh, GravV",
    "Gunnery": "Gunner",
    "Heavy Weapons": "Hvy Wpns, Hvy Wpn",
    "Interrogation": "Interrog",
    JACK_O_TRADES: "Jack-of-all-Trades, Jack-o-T, Jack of Trades, JoT, JoAT",
    "Jet-Propelled Aircraft": "Jet-driven Fixed Wing",
    "Large Watercraft": "Lg Water",
    "Leader": "Leadership",
    "Liaison": "Liasion",
    "Mechanical": "Mechanic, Mechanics, Mech",
    "Medical": "Medic, Med, Medicine",
    "Navigation": "Navig, Astrogation, Nav",
    "Pilot": "Piloting",
    "Prop-Driven Aircraft": "Prop-driven Fixed Wing",
    "Sensor Ops": "Sensors, Sensor Operations",
    "Ship's Boat": "Ship Boat",
    "Ship's Tactics": "Ship Tactics, Sh Tactics, Sh Tcts",
    "Small Watercraft": "Sm Water",
    "Special Combat": "Spl Cbt",
    "Submachine Gun": "SMG",
    "Vacc Suit": "Vacc, Vac Suit",
    "Zero-G Environ": "Zero-G, Zero-G Env, Zero-G Cbt, Zero-G Combat",
}
SPELLINGS = {
    spelling: name
    for name in sorted(SKILLS)
    for spelling in (
        name,
        name.replace("Combat", "Cbt").replace("Weapons", "Wpns"),
        *_names(ALIASES.get(name, name)),
    )
}


def members(parent: str) -> tuple[str, ...]:
    """The skills that someone who holds `parent`, with no speciality named, holds too."""
    return INCLUDES.get(parent) or CASCADES.get(parent, ())
