"""Answers to notebooks/course/1-graphs.ipynb. Each part takes the place of its cell."""

# %% shorter
course.predict("shorter", "bfs", maze)


# %% neighbors
def neighbors(rows, cell):
    row, col = cell
    around = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
    inside = [(r, c) for r, c in around if 0 <= r < len(rows) and 0 <= c < len(rows[0])]
    return [(r, c) for r, c in inside if rows[r][c] != "#"]


# %% reachable
def reachable(problem):
    frontier, found = [problem.start], {problem.start}
    while frontier:
        for neighbor, _cost in problem.neighbors(frontier.pop()):
            if neighbor not in found:
                found.add(neighbor)
                frontier.append(neighbor)
    return found


# %% bfs
def bfs(problem):
    frontier, parents = deque([problem.start]), {problem.start: None}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return path_to(state, parents)
        for neighbor, _cost in problem.neighbors(state):
            if neighbor not in parents:
                parents[neighbor] = state
                frontier.append(neighbor)
    return None


# %% dfs
def dfs(problem):
    frontier, parents = deque([problem.start]), {problem.start: None}
    while frontier:
        state = frontier.pop()
        if problem.is_goal(state):
            return path_to(state, parents)
        for neighbor, _cost in problem.neighbors(state):
            if neighbor not in parents:
                parents[neighbor] = state
                frontier.append(neighbor)
    return None
