// An app that has taken on its user's locale. It prints a request's reply, and then a half.
#include <kibitz.h>
#include <locale.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2 || !setlocale(LC_NUMERIC, ""))
        return 1;
    kb_engine *engine = kb_open();
    const char *reply;
    kb_code code = kb_json_request(engine, argv[1], &reply);
    printf("%s\n%.1f\n", reply, 0.5);
    kb_close(engine);
    return (int)code;
}
