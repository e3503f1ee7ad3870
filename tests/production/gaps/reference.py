def forward(x, bias):
    return x + bias
