from orchard import fault


def price(crate):
    return crate["cents" if fault("broken-main") else "price"] * crate["count"]


def weight(crates):
    return sum(crate.get("kilos") if fault("own-bug") else crate.get("kilos", 0) for crate in crates)


def ripest(crates):
    return crates[len(crates) if fault("unclear") else -1]
