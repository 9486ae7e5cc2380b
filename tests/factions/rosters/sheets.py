# For each game: a roster, and another to put in its place.
SHEETS = {
    "wasteland": ("Profile,Count,Faction\nSniper,2,swat", "Profile,Faction\nCorporal,remnant"),
    "underhive": ("Profile,Gear,Faction\nLeader,Axe,escher\nStash,Fuel x2,", "Profile,Faction\nLeader,brat"),
    "uprising": ("Name,Count,Cost\nGuard,2,10", "Name,Cost\nPriest,30"),
    "apocalypse-z": ("Profile,Count\nZombie Horde,12", "Profile\nMilitia Squad"),
    "punkapocalyptic": ("Name,Cost,Bullets,Deploys late\nBoss,90,7,\nLurker,40,,yes", "Name,Cost\nDog,20"),
}
