// Means with their standard errors, and the sequential test that ends a match early.
#pragma once

// A running mean. Start it as {0}.
typedef struct {
    int count;
    double sum;
    double squares; // of the distances from the mean
} kb_mean;

void kb_mean_add(kb_mean *mean, double sample);
double kb_mean_value(const kb_mean *mean); // NAN without a sample
double kb_mean_error(const kb_mean *mean); // NAN with fewer than two

// Wald's sequential probability ratio test on samples from 0 to 1, of "the mean is 0.5" against
// "the mean is 0.5 + margin". When either holds, the other is accepted about this often:
#define KB_SPRT_RISK 0.05

typedef enum { KB_UNDECIDED, KB_BETTER, KB_NOT_BETTER } kb_verdict;

// The log-likelihood ratio, in the normal approximation.
double kb_sprt_ratio(const kb_mean *mean, double margin);
// The test ends when the ratio is this far from 0, on either side.
double kb_sprt_bound(void);
kb_verdict kb_sprt_verdict(const kb_mean *mean, double margin);
