#include "server/secure_random.h"

#include <errno.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <sys/random.h>

// At most 256 of them.
static bool random_bytes(void *bytes, size_t size, kb_error *error) {
    return getentropy(bytes, size) == 0 ||
           kb_fail(error, "the system gives no random numbers: %s", strerror(errno));
}

static void write_hex(const uint8_t *bytes, size_t count, char *text) {
    for (size_t i = 0; i < count; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
}

bool kb_secure_seed(uint64_t *seed, kb_error *error) {
    return random_bytes(seed, sizeof *seed, error);
}

bool kb_secure_hex(char *text, size_t size, kb_error *error) {
    uint8_t bytes[KB_TOKEN_SIZE / 2];
    if (!random_bytes(bytes, size / 2, error))
        return false;
    write_hex(bytes, size / 2, text);
    return true;
}

void kb_hash_token(const char *token, char *hash) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256((const uint8_t *)token, strlen(token), digest);
    write_hex(digest, sizeof digest, hash);
}

void kb_derive_id(const char *scope, const char *name, char *id, size_t size) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    HMAC(EVP_sha256(), scope, (int)strlen(scope), (const uint8_t *)name, strlen(name), digest,
         NULL);
    write_hex(digest, size / 2, id);
}

static bool shuffle(uint8_t *faces, int count, kb_error *error) {
    uint8_t bytes[2 * KB_MAX_CARDS];
    size_t left = 0;
    while (count > 1) {
        if (!left && !random_bytes(bytes, left = sizeof bytes, error))
            return false;
        int byte = bytes[--left];
        if (byte >= 256 - 256 % count) // it would favour the first cards
            continue;
        uint8_t face = faces[byte % count];
        faces[byte % count] = faces[count - 1];
        faces[--count] = face;
    }
    return true;
}

bool kb_secure_deal(kb_record *record, const kb_setup *setup, kb_error *error) {
    const kb_cards *cards = setup->game->cards;
    kb_setup dealt = {.game = setup->game, .options = setup->options};
    uint8_t faces[KB_MAX_CARDS];
    kb_rng rng;
    *record = (kb_record){0};
    if (cards &&
        !(shuffle(faces, cards->pack(&dealt.options, faces), error) &&
          random_bytes(&rng, sizeof rng, error) && cards->deal_pack(&dealt, faces, &rng, error)))
        return false;
    return kb_record_begin(record, &dealt, error);
}
