/* C's character classes, for ASCII. */
#pragma once

static __inline__ int isdigit(int c) { return c >= '0' && c <= '9'; }
static __inline__ int islower(int c) { return c >= 'a' && c <= 'z'; }
static __inline__ int isupper(int c) { return c >= 'A' && c <= 'Z'; }
static __inline__ int isalpha(int c) { return islower(c) || isupper(c); }
static __inline__ int isalnum(int c) { return isalpha(c) || isdigit(c); }
static __inline__ int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static __inline__ int isprint(int c) { return c >= ' ' && c <= '~'; }
static __inline__ int tolower(int c) { return isupper(c) ? c - 'A' + 'a' : c; }
static __inline__ int toupper(int c) { return islower(c) ? c - 'a' + 'A' : c; }
static __inline__ int isxdigit(int c) { return isdigit(c) || (tolower(c) >= 'a' && tolower(c) <= 'f'); }
