// What a handset game does in a frame: moves its actors, finds paths, sorts, draws, formats text and checks a saved game.
// It ends with the Linux call `exit`, and a checksum.

typedef unsigned char Byte;
typedef unsigned short Pixel;
typedef unsigned Word;

enum { WIDTH = 176, HEIGHT = 208, TILE = 16, SIDE = 48, ACTORS = 96, TRANSPARENT = 0 };

struct Actor {
  int x, y, speed_x, speed_y;
  void (*think)(struct Actor *);
  Byte picture;
};

static Pixel screen[HEIGHT][WIDTH], palette[256];
static Byte pictures[8][TILE][TILE], walls[SIDE * SIDE], text[ACTORS * 12];
static short distances[SIDE * SIDE], queue[SIDE * SIDE];
static struct Actor actors[ACTORS], *order[ACTORS];
static Word seed = 1, crc_table[256];

static Word random(void) {
  seed = seed * 1664525 + 1013904223;
  return seed >> 16;
}

// ARMv5 has no instruction for it.
__attribute__((noinline)) static Word divide(Word dividend, Word divisor) {
  Word quotient = 0, place = 1;
  for (; divisor < dividend && divisor >> 31 == 0; place <<= 1) divisor <<= 1;
  for (; place; place >>= 1, divisor >>= 1)
    if (dividend >= divisor) dividend -= divisor, quotient |= place;
  return quotient;
}

static void flood(int goal) {
  static const int steps[] = {-1, 1, -SIDE, SIDE};
  for (int cell = 0; cell < SIDE * SIDE; cell++) distances[cell] = walls[cell] ? 0x7FFF : -1;
  int head = 0, tail = 0;
  distances[queue[tail++] = goal] = 0;
  while (head < tail) {
    int cell = queue[head++];
    for (int i = 0; i < 4; i++) {
      int next = cell + steps[i];
      if (distances[next] < 0) distances[queue[tail++] = next] = distances[cell] + 1;
    }
  }
}

static void chase(struct Actor *actor) {
  const short *here = &distances[((actor->y >> 10) + 1) * SIDE + (actor->x >> 10) + 1];
  actor->speed_x += here[1] < here[-1] ? 40 : -40;
  actor->speed_y += here[SIDE] < here[-SIDE] ? 40 : -40;
}

static void wander(struct Actor *actor) {
  actor->speed_x += (int)(random() & 127) - 64;
  actor->speed_y += (int)(random() & 127) - 64;
}

static void move(int *position, int *speed, int limit) {
  *speed = *speed * 243 >> 8;
  int moved = *position + *speed;
  if (moved < 0 || moved >= limit << 8) *speed = -*speed;
  else *position = moved;
}

static int compare_depth(const struct Actor *left, const struct Actor *right) { return left->y - right->y; }
static int (*volatile compare)(const struct Actor *, const struct Actor *) = compare_depth;

static void sort(struct Actor **items, int count) {
  if (count < 2) return;
  struct Actor *pivot = items[count >> 1];
  int low = 0, high = count - 1;
  while (low <= high) {
    while (compare(items[low], pivot) < 0) low++;
    while (compare(items[high], pivot) > 0) high--;
    if (low > high) break;
    struct Actor *swapped = items[low];
    items[low++] = items[high];
    items[high--] = swapped;
  }
  sort(items, high + 1);
  sort(items + low, count - low);
}

static void draw(const struct Actor *actor, int is_ghost) {
  for (int y = 0; y < TILE; y++) {
    Pixel *row = &screen[(actor->y >> 8) + y][actor->x >> 8];
    for (int x = 0; x < TILE; x++) {
      Byte colour = pictures[actor->picture][y][x];
      if (colour == TRANSPARENT) continue;
      row[x] = is_ghost ? (palette[colour] >> 1 & 0x7BEF) + (row[x] >> 1 & 0x7BEF) : palette[colour];
    }
  }
}

static Byte *format(Byte *out, Word number) {
  Word tens = divide(number, 10);
  if (tens) out = format(out, tens);
  *out = '0' + number - 10 * tens;
  return out + 1;
}

static Word crc(Word sum, const Byte *bytes, const Byte *end) {
  while (bytes < end) sum = crc_table[(sum ^ *bytes++) & 255] ^ sum >> 8;
  return sum;
}

static void set_up(void) {
  for (Word i = 0; i < 256; i++) {
    palette[i] = random();
    crc_table[i] = i;
    for (int bit = 0; bit < 8; bit++) crc_table[i] = crc_table[i] >> 1 ^ (crc_table[i] & 1 ? 0xEDB88320 : 0);
  }
  for (Word i = 0; i < sizeof pictures; i++) ((Byte *)pictures)[i] = random() & 3 ? random() : TRANSPARENT;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      walls[y * SIDE + x] = !x || !y || x == SIDE - 1 || y == SIDE - 1 || (random() & 7) == 0;
  for (int i = 0; i < ACTORS; i++) {
    order[i] = &actors[i];
    actors[i].x = random() >> 1;
    actors[i].y = random() >> 1;
    actors[i].think = i & 1 ? chase : wander;
    actors[i].picture = i & 7;
  }
}

static Word frame(Word sum) {
  flood((1 + (random() & 31)) * SIDE + 1 + (random() & 31));
  Byte *end = text;
  for (struct Actor *actor = actors; actor < actors + ACTORS; actor++) {
    actor->think(actor);
    move(&actor->x, &actor->speed_x, WIDTH - TILE);
    move(&actor->y, &actor->speed_y, HEIGHT - TILE);
    end = format(end, actor->x ^ actor->y);
  }
  sort(order, ACTORS);
  for (int i = 0; i < ACTORS; i++) draw(order[i], order[i]->picture > 5);
  const Byte *rows = (const Byte *)screen + (random() & 127) * sizeof screen[0];
  return crc(crc(sum, text, end), rows, rows + 16 * sizeof screen[0]);
}

void _start(void) {
  set_up();
  static Word sum;
  for (int i = 0; i < FRAMES; i++) sum = frame(sum);
  register Word status __asm__("r0") = (sum ^ sum >> 8 ^ sum >> 16 ^ sum >> 24) & 255;
  __asm__ volatile("movs r7, #1\n svc 0" : : "r"(status));
  __builtin_unreachable();
}
