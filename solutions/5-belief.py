"""Answers to notebooks/course/5-belief.ipynb. Each part takes the place of its cell."""

# %% way_back
course.predict("way_back", "no", plan)


# %% landing
def landing(plan, cell):
    for river in plan.rivers:
        if cell in river:
            return river[min(river.index(cell) + 2, len(river) - 1)]
    for chain in plan.wormholes:
        if cell in chain:
            return chain[(chain.index(cell) + 1) % len(chain)]
    return cell


# %% after_a_wall
course.predict("after_a_wall", 6, plan)


# %% update
def update(plan, cells, way, heard):
    outcomes = [try_step(plan, cell, way) for cell in cells]
    return {end for end, kind in outcomes if kind == heard}


# %% best_step
def best_step(plan, cells):
    def worst(way):
        answers = {try_step(plan, cell, way)[1] for cell in cells}
        return max(len(update(plan, cells, way, heard)) for heard in answers)

    return min(["up", "right", "down", "left"], key=worst)
