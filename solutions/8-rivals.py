"""Answers to notebooks/course/8-rivals.ipynb. Each part takes the place of its cell."""

# %% two_turns
course.predict("two_turns", 1800, game)


# %% minimax
def minimax(state, depth, seat, score):
    if depth == 0 or state.over:
        return score(state, seat)
    values = [minimax(state.after(turn), depth - 1, seat, score) for turn in state.legal_turns()]
    return max(values) if state.to_play == seat else min(values)


# %% alphabeta
def alphabeta(state, depth, seat, score, alpha=-math.inf, beta=math.inf):
    if depth == 0 or state.over:
        return score(state, seat)
    for turn in state.legal_turns():
        value = alphabeta(state.after(turn), depth - 1, seat, score, alpha, beta)
        if state.to_play == seat:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if state.to_play == seat else beta


# %% monte_carlo
def monte_carlo(view, seeds, value):
    samples = [view.sample_state(seed) for seed in seeds]

    def mean(turn):
        return sum(value(sample.after(turn)) for sample in samples) / len(samples)

    return max(samples[0].legal_turns(), key=mean)
