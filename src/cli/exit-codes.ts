export const EXIT_NO_ROUTE = 1;
export const EXIT_BAD_INPUT = 2;
