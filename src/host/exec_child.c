#include "host/exec_child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define STOP_POLL_MS 50 // how often a wait looks at the stop flag
#define EXIT_POLL_MS 2
#define EXIT_SECONDS 0.2 // for a program that has closed its output to exit and give a status
enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127 };

extern char **environ;

// Returns 0 or an errno.
static int spawn(pid_t *pid, const char *command, int socket) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    int code = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

bool kb_child_start(kb_child *child, const char *command, kb_error *error) {
    // A socket, unlike a pipe, can be written without SIGPIPE. It closes on exec, so that a
    // program started by another thread does not hold it open.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return kb_fail(error, "the program cannot be started: %s", strerror(errno));
    int code = spawn(&child->pid, command, ends[1]);
    close(ends[1]);
    child->socket = ends[0];
    if (code == 0)
        return true;
    close(ends[0]);
    child->pid = 0;
    return kb_fail(error, "the program cannot be started: %s", strerror(code));
}

// Leaves it unreaped, so that its group's number cannot pass to another process.
static bool has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int kb_child_end(kb_child *child, double grace) {
    if (!child->pid)
        return -1;
    shutdown(child->socket, SHUT_WR);
    for (double deadline = kb_now() + grace; kb_now() < deadline && !has_exited(child->pid);)
        poll(NULL, 0, EXIT_POLL_MS);
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL); // in case it has left its group
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    close(child->socket);
    child->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool explain_death(kb_child *child, kb_error *error) {
    int status = kb_child_end(child, EXIT_SECONDS);
    if (status == SHELL_CANNOT_RUN || status == SHELL_NOT_FOUND)
        return kb_fail(error, "the shell cannot find or run the command (status %d)", status);
    if (status >= 0)
        return kb_fail(error, "the program exited with status %d without answering", status);
    return kb_fail(error, "the program died or closed its output without answering");
}

// Reads what has arrived. Empty lines are dropped; `*whole` is set once another has ended.
static bool receive(kb_child *child, bool *whole, kb_error *error) {
    char *fresh = child->reply + child->length;
    ssize_t got = recv(child->socket, fresh, sizeof child->reply - child->length, MSG_DONTWAIT);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return true;
    if (got <= 0)
        return explain_death(child, error);
    child->length += (size_t)got;
    size_t start = 0;
    while (start < child->length && (child->reply[start] == '\n' || child->reply[start] == '\r'))
        start++;
    child->length -= start;
    memmove(child->reply, child->reply + start, child->length);
    *whole = memchr(child->reply, '\n', child->length) != NULL;
    return *whole || child->length < sizeof child->reply ||
           kb_fail(error, "the program wrote %d bytes without ending the line", KB_MAX_REPLY_BYTES);
}

bool kb_child_ask(kb_child *child, const kb_text *request, double timeout, const atomic_bool *stop,
                  kb_error *error) {
    const kb_limits limits = {.deadline = kb_now() + timeout, .stop = stop};
    size_t sent = 0;
    child->length = 0;
    for (bool whole = false; !whole;) {
        if (kb_out_of_time(&limits))
            return kb_fail(error, "the program did not answer within %g s", timeout);
        bool sending = sent < request->length;
        struct pollfd ready = {child->socket, sending ? POLLOUT : POLLIN, 0};
        if (poll(&ready, 1, STOP_POLL_MS) <= 0)
            continue;
        if (sending) {
            ssize_t count = send(child->socket, request->chars + sent, request->length - sent,
                                 MSG_DONTWAIT | MSG_NOSIGNAL);
            if (count < 0 && errno != EAGAIN && errno != EINTR)
                return explain_death(child, error);
            sent += count > 0 ? (size_t)count : 0;
        } else if (!receive(child, &whole, error)) {
            return false;
        }
    }
    return true;
}
