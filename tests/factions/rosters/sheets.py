# For each game: a roster, and another to put in its place.
SHEETS = {
    "wasteland": ("Profile,Count,Faction\nSniper,2,swat", "Profile,Faction\nCorporal,remnant"),
    "underhive": ("Profile,Gear,Faction\nLeader,Axe,escher\nStash,Fuel x2,", "Profile,Faction\nLeader,brat"),
    "mordheim": (
        "Profile,Count,Gear,Faction\nMercenary Captain,1,Sword,reikland\nWarrior,3,Spear + Shield,",
        "Profile,Count,Gear\nMagister,1,Bow\nMutant,2,Tentacle",
    ),
    "frostgrave": (
        "Profile,Gear,Faction\nWizard,Staff + Mud,witch\nKnight,,",
        "Profile,Count,Gear,Faction\nWizard,1,Bone Dart + Raise Zombie + Animate Skull + Fleet Feet + Leap"
        " + Brew Potion + Telekinesis + Push,necromancer\nThug,2,,",
    ),
    "any-game": (
        "Name,Type,Cost,M,Gear,XP,Faction\nKay,Boss,90,5,Axe + Axe,3,Reds",
        "Name,Injuries\nDog,Limp",
    ),
    "uprising": ("Name,Count,Cost\nGuard,2,10", "Name,Cost\nPriest,30"),
    "apocalypse-z": ("Profile,Count\nZombie Horde,12", "Profile\nMilitia Squad"),
    "punkapocalyptic": ("Name,Cost,Bullets,Deploys late\nBoss,90,7,\nLurker,40,,yes", "Name,Cost\nDog,20"),
}
