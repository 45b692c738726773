/* The least that a fork for each case can cost. Link it with -Wl,--wrap=main, and give the program
 * a number of runs and some input files. Its output is read from a pipe, and is not checked. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int __real_main(int, char **);

int __wrap_main(int argc, char **argv) {
    int output[2], status;
    char buffer[4096];
    if (argc < 3 || pipe(output) || dup2(output[1], 1) < 0) return 1;
    for (int run = atoi(argv[1]); run > 0; run--) {
        if (close(0) || open(argv[2 + run % (argc - 2)], O_RDONLY) != 0) return 1;
        if (fork() == 0) return __real_main(1, argv);
        if (wait(&status) < 0 || status != 0 || read(output[0], buffer, sizeof buffer) <= 0) return 1;
    }
    return 0;
}
