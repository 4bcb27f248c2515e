// The checks of the other files can fail.
CHECK(1 + 1 == 2);
CHECK(1 + 1 == 3); // error: `Holds<false>` is an incomplete type
