// Only the HTML knows which kind of element a selector finds or an event comes from, so those are not checked.

interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}

interface Document {
  getElementById(id: string): any;
}

interface Element {
  defaultValue?: any;
  selectionEnd?: any;
  selectionStart?: any;
  blur(): void;
}

interface EventTarget {
  ariaBusy: any;
  blur?: any;
  closest: any;
  dataset: any;
  form?: any;
  querySelector: any;
  querySelectorAll: any;
  setCustomValidity?: any;
  type?: any;
  value?: any;
  valueAsNumber?: any;
}

// The pages' own events.
interface GlobalEventHandlersEventMap {
  beat: CustomEvent;
  refused: CustomEvent;
  saved: CustomEvent;
}
