def forward(x, count):
    return x * 2


def valid_rows(x, count, y):
    return y[: int(count)]
