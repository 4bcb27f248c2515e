// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"u8","n":1024,"init":"random"},{"buf":"i64","n":256,"init":"zeros"}],"tol":0}
// Misaligned members, bit-fields that straddle bytes and words, and block copies of every kind.
struct __attribute__((packed)) Packet { char tag; int id; short taps[3]; long long stamp; };
struct Bits { unsigned long long low : 7, wide : 41; long long sign : 13; bool flag : 1; };
struct Big { int cells[100]; };

extern "C" __global__ void k(unsigned char *bytes, long long *out)
{
    int t = threadIdx.x;
    unsigned char *own = bytes + 32 * t;
    long long *o = out + 8 * t;
    Packet *p = (Packet *)(own + 1);
    p->id += p->taps[t % 3];
    p->stamp ^= p->id;
    Packet copy = *p;
    o[0] = copy.stamp + copy.taps[2] + copy.tag;

    Bits *b = (Bits *)(own + 24);
    o[1] = (b->wide += t) + b->sign--;
    b->flag = b->low & 4;
    o[2] = b->flag + 2 * (b->low = 300 + t);

    unsigned word;
    memcpy(&word, own + (t & 3), sizeof word);
    o[3] = word;
    memcpy(own + 20, own + 2, t & 3);
    memset(own + 4, t, t & 7);

    Big first = {}, second;
    for (int i = 0; i < 32; i++) first.cells[(i * 7 + t) % 100] = own[i];
    second = first;
    first.cells[t] = -1;
    o[4] = second.cells[t] + second.cells[(t + 7) % 100] + first.cells[t];

    const short table[12] = {3, -1, 4, -1, 5, -9, 2, 6};
    o[5] = table[own[0] % 12];
    int almost[4] = {1, 2, 3, 4};
    if (t & 1) almost[2] = 7;
    o[6] = almost[own[1] & 3];
}
