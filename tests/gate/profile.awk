# The profile that the gate's annotator reads: 2,000 functions of 20 lines and two calls each.
BEGIN {
    print "# callgrind format\ncmd: generated\nevents: Ir Dr Dw"
    for (f = 1; f <= 2000; f++) {
        printf "fl=file%d.c\nfn=function%d\n", f % 50, f
        for (line = 1; line <= 20; line++)
            print f + line, f * line % 997 + 1, line % 7, f % 5
        for (callee = 2 * f; callee <= 2 * f + 1 && callee <= 2000; callee++)
            printf "cfi=file%d.c\ncfn=function%d\ncalls=3 1\n%d 9000 60 40\n", callee % 50, callee, f
    }
}
