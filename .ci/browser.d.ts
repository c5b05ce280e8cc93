// Types for static/js. They are here so that they add nothing to what a browser downloads.
import type htmxApi from "htmx.org";
import type KonvaApi from "konva";
import type { Draft } from "../static/js/journal/draft.js";

declare global {
  const htmx: typeof htmxApi;
  function SwaggerUIBundle(options: object): void;

  interface Window {
    Konva: typeof KonvaApi;
  }

  /** An element of a template. A selector does not tell its tag, so it has the properties of all the usual controls. */
  interface PageElement
    extends HTMLElement,
      Omit<HTMLInputElement, keyof HTMLElement | "form" | "files" | "selectionStart" | "selectionEnd" | "value">,
      Pick<HTMLSelectElement, "options" | "selectedOptions">,
      Pick<HTMLFormElement, "requestSubmit" | "reset" | "submit">,
      Pick<HTMLDetailsElement, "open">,
      Pick<HTMLLabelElement, "htmlFor">,
      Pick<HTMLAnchorElement, "search">,
      Pick<HTMLTemplateElement, "content">,
      ElementState {
    value: string;
    selectionStart: number;
    selectionEnd: number;
    readonly files: FileList;
    readonly form: PageElement;
    readonly elements: Iterable<PageElement> & Record<string, PageElement>;
    readonly firstElementChild: PageElement;
    cloneNode(deep?: boolean): PageElement;
  }

  /** What the scripts keep on elements. A morph leaves it alone, unlike an attribute. */
  interface ElementState {
    /** A toast: what replaces or dismisses it, and what it is shown beside. The search: what had the focus. */
    key: unknown;
    near: PageElement;
    /** A target's checkbox: its place in the order of ticking, and whether a script ticked it. */
    tickedAt: number;
    autoTicked: boolean;
    /** A fold: whether the table has changed since it was fetched. */
    outdated: boolean;
    /** A fold: the letters that were typed while it was being fetched. */
    typed: string;
    /** A search box: the item that Enter takes. */
    bestMatch?: PageElement;
    /** An import form: the id of its upload, the roster that was previewed, and the game's edition at that time. */
    uploadId: string | null;
    roster: Blob;
    previewedUnder?: string;
    /** The map's controls: a number being typed, the tokens that a box is about, and the listed characters as JSON. */
    beingEdited: boolean;
    characters: string[];
    listed: string;
    /** The game editor: the edition that it shows, and what a pane or a group of boxes was last sent. */
    edition?: string | null;
    served: string | null;
    /** Its form: the values that the game has, and the last save. */
    saved: Json;
    saving?: Promise<Json>;
    /** The values that its changes started from, and those that someone else has saved since. */
    was: Json;
    newer?: Json;
    /** A box in that form: what the server calls it, and for a cell its column's item. */
    path: string | null;
    column: PageElement;
  }

  interface ParentNode {
    querySelector(selectors: string): PageElement | null;
    querySelectorAll(selectors: string): NodeListOf<PageElement>;
  }
  interface Element {
    closest(selectors: string): PageElement | null;
  }
  interface Document {
    getElementById(id: string): PageElement;
    readonly activeElement: PageElement;
  }
  interface Performance {
    getEntriesByType(type: "navigation"): PerformanceNavigationTiming[];
  }

  /** The names in a message's `{name}` placeholders. Each must be given a value. */
  type Placeholder<Message> = Message extends `${string}{${infer Name}}${infer Rest}`
    ? Name | Placeholder<Rest>
    : never;
  type Params<Names extends string> = [Names] extends [never] ? [] : [params: Record<Names, string | number>];
  type Gettext = <Message extends string>(message: Message, ...params: Params<Placeholder<Message>>) => string;
  type Ngettext = <Message extends string>(
    singular: Message,
    plural: Message,
    count: number,
    ...params: Params<Exclude<Placeholder<Message>, "count">>
  ) => string;

  type Create = <Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties?: Partial<HTMLElementTagNameMap[Tag] & ElementState>,
  ) => HTMLElementTagNameMap[Tag];
  type On = <Type extends string>(
    type: Type,
    selector: string,
    handle: (
      element: PageElement,
      event: (Type extends keyof DocumentEventMap ? DocumentEventMap[Type] : DragEvent & ClipboardEvent) & {
        target: PageElement;
      },
    ) => unknown,
    options?: AddEventListenerOptions,
  ) => void;

  type ToastContent = string | Node | (string | Node)[];
  /** A button's label, and what it does besides closing the toast. */
  type ToastAction = [label: string, action?: () => unknown];
  interface ToastOptions {
    /** A toast replaces an earlier one with the same key. It defaults to the content. */
    key?: unknown;
    /** With these the toast stays until it is answered or dismissed. Put the harmless answer last. */
    actions?: ToastAction[];
    /** A glimpse is the preview of a log entry. */
    kind?: "problem" | "note" | "glimpse";
    /** The element to show the toast beside. */
    near?: HTMLElement | null;
  }

  /** Commands and replies are described in the OpenAPI document. */
  // biome-ignore lint/suspicious/noExplicitAny: their fields depend on the command
  type Json = Record<string, any>;
  type Command = Json & { type: string };
  type Send = (command: Command, onReply?: (reply: Json) => unknown) => void;
  type Submit = (element: PageElement, command: Command, callbacks?: { done?(): void; refused?(): void }) => void;

  /** What a feature tells the outbox about one type of command. */
  interface CommandTraits {
    /** It is never stored under the seat, counted as waiting, or sent from another tab. */
    anonymous?: boolean;
    /** The field with typed text, which is offered back if the command is refused or its form is removed. */
    textField?: string;
    /** Why the form was removed. */
    formClosed?: string;
    /** The label of the button that sends the offered text, and what to do first. */
    resendLabel?: string;
    beforeResend?(): void;
  }

  interface Shortcut {
    run(): unknown;
    /** Holding the key down runs it again. */
    repeats?: boolean;
  }

  /** A command that `element` sent has been acknowledged. */
  interface Done {
    type: string;
    command: Command;
    reply: Json;
    element: PageElement;
  }

  /** The custom events on the document, with their details. */
  interface PageEvents {
    /** The server has previewed the move of this button. */
    chance: { button: PageElement; command: Json; answer: Json };
    /** The game editor is to open the part with this id, to fetch its panes again, or to show an imported game. */
    "editor:open": string;
    "editor:changed": undefined;
    "editor:replaced": undefined;
    "fold:changing": { content: PageElement; fresh: DocumentFragment };
    /** Rows of a large library have been fetched into the roster. */
    "roster:added": undefined;
    /** This window has opened a character's sheet, or is to open it for another window. */
    "sheet:opened": string;
    "sheet:wanted": string;
    "tracker:key": string;
    "x-card": undefined;
    "sound:volume": undefined;
    connected: undefined;
    /** Other panels are in view. */
    panel: undefined;
    done: Done;
    [done: `done:${string}`]: Done;
    "outbox:refused": { command: Command; reply: Json; madeInPause: boolean; adopted: boolean };
    /** A command that was offered back has been sent again and acknowledged. */
    "unsent:done": Command;
    "link:followed": undefined;
    "link:page": string;
    [socket: `htmx:ws:${string}`]: Json;
    /** A frame with the map's records. */
    map: Json[];
    "map:opened": { asked: boolean };
    /** The scene with this id is to open on this screen. */
    "scene:wanted": string;
    "map:closed": undefined;
    "map:asking": undefined;
    /** The journal is to open a page, or with null its list. */
    page: { page: string | null; editing: boolean };
    /** A journal draft has changed, perhaps by the server's answer. */
    draft: { draft: Draft; answer?: Json };
  }
  type Emit = <Type extends keyof PageEvents>(type: Type, detail?: PageEvents[Type]) => void;
  type Listen = <Type extends keyof PageEvents>(type: Type, handle: (detail: PageEvents[Type]) => unknown) => void;

  /** A change to a journal page that gives one field a value. */
  interface DraftEdit {
    id: string;
    at: number;
    field: "text" | "title";
    value: string;
    /** It may have been sent, by this tab or another, so it is only ever repeated as it is. */
    fixed?: boolean;
    refusal?: { status: number; detail: string };
  }

  interface Point {
    x: number;
    y: number;
  }

  /** A pointer, as a point in the scene. `reach` is how far it may miss by. */
  interface MapPointer extends Point {
    shift: boolean;
    alt?: boolean;
    ctrl?: boolean;
    /** Missing when the keyboard points. */
    screen?: Point;
    reach: number;
  }

  interface MapTool {
    tap?(pointer: MapPointer): unknown;
    hold?(pointer: MapPointer): unknown;
    hover?(pointer: MapPointer): unknown;
    leave?(): unknown;
    /** Returning nothing pans the map. */
    drag?(
      start: MapPointer,
    ): { move(to: MapPointer): unknown; drop?(to: MapPointer): unknown; cancel?(): unknown } | null;
    /** These end a shape that takes several taps. `cancel` returns whether there was one. */
    finish?(): unknown;
    cancel?(): boolean;
    /** The Delete key. */
    remove?(): unknown;
    show?(isSelected: boolean): unknown;
  }
}
