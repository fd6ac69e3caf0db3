/* Control flow of many kinds, of which a known part runs. The argument is the number of rounds. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    long words[200];
} Large;

static Large original, copy;

int never_called(int value);

int never_called(int value)
{
    if (value > 3)
        return 1;
    return 2;
}

static int classify(int value)
{
    if (value < 0)
        return never_called(value);
    if (value % 4 == 0)
        return 4;
    switch (value % 3) {
    case 0:
        value += 2;
        break;
    case 5:
        value -= 7;
        break;
    default:
        value *= 3;
    }
    return value;
}

static int factorial(int value)
{
    if (value <= 1)
        return 1;
    return value * factorial(value - 1);
}

int main(int argc, char **argv)
{
    const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
        sum += classify(i);
        copy = original; /* a rep instruction */
    }
    while (sum > 100 && sum % 7 != 0)
        sum--;
    printf("%d\n", sum + classify(1) + factorial(5));
    return 0;
}
