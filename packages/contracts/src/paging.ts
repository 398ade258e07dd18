import type { Page } from './answers.ts';

/** Every item of a list, page by page. */
export async function* everyItem<Item>(read: (after?: number) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let page = await read();
  yield* page.items;
  while (page.next !== null) {
    page = await read(page.next);
    yield* page.items;
  }
}
