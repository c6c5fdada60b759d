export const lastWords = (text: string, count: number) => text.split(' ').slice(-count).join(' ');

export const startsWith = (text: string, ...lists: RegExp[]) => lists.some((list) => text.search(list) === 0);
