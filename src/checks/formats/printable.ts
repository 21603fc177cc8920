/** Makes control and direction characters visible, so that text cannot steer a terminal or a log. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, (letter) =>
    letter === "\t" ? " " : "\uFFFD",
  );
