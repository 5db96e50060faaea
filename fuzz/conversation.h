// Messages to the server, one to a line after the number of its connection, such as `1{"do":...}`.
// $R, $T, $S, $D and $P stand for the latest room, token, secret, device and person, and $V and $M
// for the version and a legal move in the connection's last snapshot. A number alone closes that
// connection.
#pragma once

// Starts a server on the database in `folder`, or with NULL in memory, and checks all that it
// sends.
void converse(const char *folder, char *lines);
