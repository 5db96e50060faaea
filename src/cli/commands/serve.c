// `kibitz serve`: the web table.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for the flags of net/if.h
#include "cli/cli.h"

#include "host/files.h"
#include "server/transport/server.h"
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <qrencode.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_PORT 8080
#define QR_MARGIN 4 // modules, as the standard asks

#define LIMIT(name, most)                                                                          \
    { #name, KB_OPTION_INT, offsetof(kb_server_limits, name), 1, most, NULL }

static const kb_option limit_options[] = {
    LIMIT(rooms, 1000000),
    LIMIT(connections, 1000000),
    LIMIT(rate, 1000000),
    LIMIT(analysis, 1000),
    LIMIT(idle, 1000000000),
    LIMIT(share, 100),
    {0},
};

static bool read_limits(const char *typed, kb_server_limits *limits, kb_error *error) {
    kb_text spec = {0};
    kb_text_add(&spec, "limits:%s", typed);
    bool ok = kb_spec_read(kb_text_string(&spec), limit_options, limits, error);
    kb_text_free(&spec);
    return ok || kb_at(error, "--limits");
}

// As browsers write it: with no path, and without the scheme's own port.
static bool read_origin(const char *typed, kb_text *origin, kb_error *error) {
    char *folded = kb_fold(typed, error);
    if (!folded)
        return false;
    const char *host = kb_trim(folded);
    bool secure = kb_skip(&host, "https://"), ok = secure || kb_skip(&host, "http://");
    const char *port = secure ? ":443" : ":80";
    size_t length = strcspn(host, "/?#");
    if (length > strlen(port) && strncmp(host + length - strlen(port), port, strlen(port)) == 0)
        length -= strlen(port);
    kb_text_add(origin, "http%s://%.*s", secure ? "s" : "", (int)length, host);
    free(folded);
    return (ok && length) ||
           kb_refuse(error, "--origin takes an address such as https://cards.example.org");
}

static bool find_data_folder(kb_text *folder, kb_error *error) {
    if (!kb_data_folder(folder))
        return kb_refuse(error, "HOME is not set; name a folder for the rooms with --data");
    return !folder->failed || kb_no_memory(error);
}

static bool is_light(const QRcode *code, int x, int y) {
    return x < 0 || y < 0 || x >= code->width || y >= code->width ||
           !(code->data[y * code->width + x] & 1);
}

// Two rows of modules to a line. A terminal gets white on black, whatever its own colours.
static void print_qr_code(const char *address) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    QRcode *code = QRcode_encodeString8bit(address, 0, QR_ECLEVEL_L);
    bool colour = isatty(STDOUT_FILENO);
    for (int y = -QR_MARGIN; code && y < code->width + QR_MARGIN; y += 2) {
        fputs(colour ? "\033[97;40m" : "", stdout);
        for (int x = -QR_MARGIN; x < code->width + QR_MARGIN; x++)
            fputs(blocks[is_light(code, x, y) + 2 * is_light(code, x, y + 1)], stdout);
        puts(colour ? "\033[0m" : "");
    }
    QRcode_free(code);
}

// The QR code is for the first network that is up: the system lists real ones before virtual ones.
static void print_lan_addresses(int port) {
    struct ifaddrs *all = NULL;
    int count = 0;
    getifaddrs(&all);
    for (const struct ifaddrs *it = all; it; it = it->ifa_next) {
        char host[INET_ADDRSTRLEN], address[64];
        if (!it->ifa_addr || it->ifa_addr->sa_family != AF_INET ||
            (it->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
            continue;
        inet_ntop(AF_INET, &((struct sockaddr_in *)it->ifa_addr)->sin_addr, host, sizeof host);
        snprintf(address, sizeof address, "http://%s:%d/", host, port);
        printf("On the local network (%s): %s\n", it->ifa_name, address);
        if (count++ == 0)
            print_qr_code(address);
    }
    if (count == 0)
        puts("This machine is on no local network.");
    freeifaddrs(all);
}

static bool announce(const kb_server_settings *settings, int port, bool lan, kb_error *error) {
    const char *host = lan ? "127.0.0.1" : settings->host;
    bool six = strchr(host, ':');
    printf("Kibitz is at http://%s%s%s:%d/\n", six ? "[" : "", host, six ? "]" : "", port);
    if (lan)
        print_lan_addresses(port);
    printf("Rooms are kept in %s. Ctrl-C stops the server.\n", settings->data);
    return kb_cli_flush(error);
}

static bool serve(const kb_server_settings *settings, bool lan, kb_error *error) {
    const atomic_bool *stop = kb_cli_catch_stop();
    signal(SIGXFSZ, SIG_IGN); // a file that may not grow is a full disk, not the end
    umask(S_IRWXG | S_IRWXO); // the database holds every hand
    kb_server *server = kb_server_open(settings, error);
    if (!server)
        return false;
    bool ok = announce(settings, kb_server_port(server), lan, error) &&
              kb_server_run(server, stop, error);
    kb_server_close(server);
    return ok;
}

static bool run(kb_cli *cli, kb_error *error) {
    kb_server_settings settings = {.port = DEFAULT_PORT, .limits = KB_DEFAULT_SERVER_LIMITS};
    const char *limits = NULL, *typed_origin = NULL;
    bool lan = false;
    const kb_flag flags[] = {
        {.name = "host", .kind = KB_FLAG_TEXT, .value = &settings.host},
        {.name = "port", .kind = KB_FLAG_INT, .value = &settings.port, .max = 65535},
        {.name = "data", .kind = KB_FLAG_TEXT, .value = &settings.data},
        {.name = "lan", .kind = KB_FLAG_SWITCH, .value = &lan},
        {.name = "origin", .kind = KB_FLAG_TEXT, .value = &typed_origin},
        {.name = "proxy", .kind = KB_FLAG_TEXT, .value = &settings.proxy},
        {.name = "limits", .kind = KB_FLAG_TEXT, .value = &limits},
        {0},
    };
    if (!kb_cli_parse(cli, flags, 0, error) ||
        (limits && !read_limits(limits, &settings.limits, error)))
        return false;
    if (lan && settings.host)
        return kb_refuse(error, "give only one of --lan and --host");
    if (settings.data && !*settings.data)
        return kb_refuse(error, "--data needs the name of a folder");
    if (!settings.host)
        settings.host = lan ? "0.0.0.0" : "127.0.0.1";
    kb_text origin = {0}, folder = {0};
    bool ok = (!typed_origin || read_origin(typed_origin, &origin, error)) &&
              (settings.data || find_data_folder(&folder, error));
    settings.origin = origin.chars;
    settings.data = settings.data ? settings.data : folder.chars;
    ok = ok && serve(&settings, lan, error);
    kb_text_free(&origin);
    kb_text_free(&folder);
    return ok;
}

const kb_command kb_serve_command = {
    .name = "serve",
    .summary = "run the web table, to play bots and friends in a browser",
    .help =
        "Usage: kibitz serve [--host ADDRESS | --lan] [--port N] [--data DIR]\n\n"
        "Serves the web table until Ctrl-C. Rooms survive a restart.\n\n"
        "  --host ADDRESS  where to listen (default: 127.0.0.1, for this machine alone)\n"
        "  --lan           listen on the local network, and print its address as a QR code\n"
        "  --port N        0 takes any free port (default: 8080)\n"
        "  --data DIR      the folder for the rooms (default: ~/.local/share/kibitz)\n"
        "  --origin URL    the public address, behind a proxy\n"
        "  --proxy ADDRESS believe the X-Forwarded-For of the proxy at this IP address\n"
        "  --limits LIST   any of rooms=20000,connections=4000,rate=30,analysis=16,idle=259200,\n"
        "                  share=5\n\n"
        "Examples:\n"
        "  kibitz serve\n"
        "  kibitz serve --lan --port 8000\n"
        "  kibitz serve --data /var/lib/kibitz --origin https://cards.example.org --proxy "
        "127.0.0.1\n",
    .run = run,
};
