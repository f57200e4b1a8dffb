import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Editor } from '../actions/editor.js';

export const EditorContext = createContext<Editor | undefined>(undefined);

export const useEditor = (): Editor => useContext(EditorContext)!;
