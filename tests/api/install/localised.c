// An app that has taken on its user's locale, and keeps asking for it on a second thread. It makes
// a request many times, and prints the last reply and then a half.
#include <kibitz.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *ask_for_the_locale(void *unused) {
    while (localeconv())
        continue;
    return unused;
}

int main(int argc, char **argv) {
    pthread_t thread;
    if (argc != 3 || !setlocale(LC_NUMERIC, "") ||
        pthread_create(&thread, NULL, ask_for_the_locale, NULL) != 0)
        return 1;
    kb_engine *engine = kb_open();
    const char *reply = "";
    kb_code code = KB_SUCCESS;
    for (long left = strtol(argv[2], NULL, 10); left > 0 && code == KB_SUCCESS; left--)
        code = kb_json_request(engine, argv[1], &reply);
    printf("%s\n%.1f\n", reply, 0.5);
    kb_close(engine);
    return (int)code;
}
