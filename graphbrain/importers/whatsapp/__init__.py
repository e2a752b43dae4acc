"""WhatsApp's exported chats, from Android and iOS, in any language."""

from graphbrain.importers.whatsapp.chat import WhatsApp, has_sender, recognises

__all__ = ["WhatsApp", "has_sender", "recognises"]
