export const slug = (title) => title;
