"""Search functions as students write them. All are model-written."""

import heapq
import itertools
from collections import deque


def walk_back(parents, state):
    path = []
    while state is not None:
        path.append(state)
        state = parents[state]
    return path[::-1]


def my_bfs(problem):
    frontier, parents = deque([problem.start]), {problem.start: None}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return walk_back(parents, state)
        for neighbor, _ in problem.neighbors(state):
            if neighbor not in parents:
                parents[neighbor] = state
                frontier.append(neighbor)
    return None


def my_astar(problem):
    order = itertools.count()
    frontier = [(0, next(order), problem.start)]
    g, parents, done = {problem.start: 0}, {problem.start: None}, set()
    while frontier:
        state = heapq.heappop(frontier)[2]
        if problem.is_goal(state):
            return walk_back(parents, state)
        if state in done:
            continue
        done.add(state)
        for neighbor, step in problem.neighbors(state):
            if neighbor not in g or g[state] + step < g[neighbor]:
                g[neighbor], parents[neighbor] = g[state] + step, state
                f = g[neighbor] + problem.heuristic(neighbor)
                heapq.heappush(frontier, (f, next(order), neighbor))
    return None


def parent_cycle(problem):
    """It forgets that the start has been reached, so the start gets a parent."""
    frontier, parents = deque([problem.start]), {}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            path = [state]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            return path[::-1]
        for neighbor, _ in problem.neighbors(state):
            if neighbor not in parents:
                parents[neighbor] = state
                frontier.append(neighbor)
    return None
