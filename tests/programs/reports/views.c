/* a calls run(cheap) and b calls run(dear): call edges alone cannot tell the two apart. */
static volatile int sink;

static void cheap(void)
{
    for (int i = 0; i < 20000; i++)
        sink++;
}

static void dear(void)
{
    for (int i = 0; i < 100000; i++)
        sink--;
}

static void run(void (*work)(void))
{
    work();
}

static void a(void)
{
    run(cheap);
}

static void b(void)
{
    run(dear);
}

int main(void)
{
    a();
    b();
    return 0;
}
