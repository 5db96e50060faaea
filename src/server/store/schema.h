// The database's tables. docs/developers/storage.md describes them.
#pragma once

#define KB_APPLICATION_ID 0x4b62747a // "Kbtz"
#define KB_STORE_VERSION 2

// The SQL at index N takes a database from version N to the next. A new one has version 0.
extern const char *const kb_migrations[KB_STORE_VERSION];
