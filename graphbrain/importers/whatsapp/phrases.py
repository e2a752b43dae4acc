"""WhatsApp's own words in some languages. In any other, the shape of a line has to tell."""

import re


def _any(lines: str) -> re.Pattern[str]:
    return re.compile("|".join(filter(None, re.split(r"\s*[;\n]\s*", lines))), re.I)


def _templates(lines: str) -> list[re.Pattern[str]]:
    spelled = lines.replace("{by}", "(?P<by>.+?)").replace("{who}", "(?P<who>.+?)")
    return [re.compile(rf"{line}\.?") for line in re.split(r"\s*[;\n]\s*", spelled.strip())]


# English, German, Spanish, Portuguese, French, Italian, Dutch, Russian, Turkish and Indonesian.
JOINS = _templates("""
    {who} joined (using|via|from) .+; {who} joined; {who} (was|were) added( .+)?
    {by} added {who}( to (the|this) (group|community))?
    {by} (hat|hast) {who} hinzugefügt; {who} (wurde|wurdest|wurden) hinzugefügt
    {who} (ist|bist) (.+ )?beigetreten
    Se (añadió|agregó) a {who}; (Añadiste|Agregaste) a {who}; {by} (añadió|agregó) a {who}
    {by} te (añadió|agregó); {who} se unió( .+)?
    {who} foi adicionad(o|a|o\\(a\\)); {by} adicionou {who}; {who} entrou( usando .+)?
    {who} a été ajouté(e|\\(e\\)|·e)?; {by} vous a ajouté(e|\\(e\\)|·e)?; {by} (a|avez) ajouté {who}
    {who} a (rejoint|intégré) .+
    Hai aggiunto {who}; {by} ti ha aggiunto; {by} ha aggiunto {who}; {who} si è unit[oa/]+ .+
    {by} (heeft|hebt) {who} toegevoegd; {who} (is|bent) toegevoegd; {who} neemt deel .+
    {by} добавил(а|и|\\(-?а\\))? {who}; {who} (присоединил|вступил)\\S* .+
    {by}, {who} kişisini ekledi; {who} kişisini eklediniz; {who} .{0,3}grubun davet .+ katıldı
    {by} (telah )?menambahkan {who}; {who} (telah )?bergabung .+
""")
LEAVES = _templates("""
    {who} left( the (group|community))?; {who} (was|were) removed( .+)?
    {by} removed {who}( from (the|this) (group|community))?
    {who} (hat|hast) die Gruppe verlassen; {by} (hat|hast) {who} entfernt
    {who} (wurde|wurdest) entfernt
    {who} salió( del grupo)?; Se eliminó a {who}; Eliminaste a {who}; {by} eliminó a {who}
    {who} saiu( do grupo)?; {who} foi removid(o|a|o\\(a\\)); {by} removeu {who}
    {who} est parti(e|\\(e\\)|·e)?; {who} a quitté le groupe; {by} (a|avez) retiré {who}
    {who} ha abbandonato( il gruppo)?; {who} è uscit[oa/]+; Hai rimosso {who}; {by} ha rimosso {who}
    {who} (heeft|hebt) de groep verlaten; {by} (heeft|hebt) {who} verwijderd
    {who} (вышел|вышла|покинул)\\S*( из группы| группу)?; {by} удалил(а|и|\\(-?а\\))? {who}
    {who} ayrıldı; {by}, {who} kişisini çıkardı; {who} kişisini çıkardınız
    {who} (telah )?keluar; {by} (telah )?mengeluarkan {who}
""")
AND = re.compile(r", (?:and )?| (?:and|und|y|e|et|en|и|ve|dan) (?:a )?")
YOU = frozenset("you du dich tú te você vous tu ti je jij u вы вас siz sizi anda".split())

# Notices that change nobody's presence. A group's founder is named even if long gone.
HARMLESS = _any("""
    created (the |this )?group; Gruppe .*erstellt; (creó|creaste) (el|este) grupo
    criou (o|este) grupo; créé (le|ce) groupe; creato il gruppo; создал\\S* группу
    end-to-end; security code; (changed|deleted|removed) (this group's|the group|the subject)
    changed (the|this|their) ; disappearing messages; message timer; an admin$; pinned a message
    (un)?blocked this; is a contact; business account; requested to (join|add)
    (added|removed) (the|this) group; ^This group (was|has been) (added|removed) (to|from)
    Ende-zu-Ende; Sicherheitsnummer; Gruppen(bild|name|beschreibung); den Betreff
    (jetzt|kein|mehr|als) (ein )?Admin
    extremo a extremo; código de seguridad; cambió (el|la|los) ; ponta a ponta; código de segurança
    (mudou|alterou) (o|a|as) ; bout en bout; code de sécurité; (modifié|changé) (le|la|l['’])
    codice di sicurezza; beveiligingscode; шифрованием; код безопасности; šifrováním
    エンドツーエンド; مشفرة; uçtan uca
""")
# What stands in for a message, with nothing to mark it on Android.
STAND_INS = _any("""
    null; (image|video|audio|sticker|GIF|document|Contact card|video note) omitted
    This message was deleted( by admin.*)?; You deleted this message( as admin)?
    Missed (group )?(voice|video) call; live location shared; Waiting for this message.*
    (Bild|Video|Audio|Sticker|GIF|Dokument) weggelassen; Diese Nachricht wurde gelöscht
    Du hast diese Nachricht gelöscht; Verpasster (Sprach|Video)anruf; Live-Standort wird geteilt
    Se eliminó este mensaje; Eliminaste este mensaje; Este mensaje fue eliminado
    (Llamada|Videollamada)( de voz)? perdida; ubicación en tiempo real compartida
    Mensagem apagada; (Esta|Essa) mensagem foi apagada; Você apagou es[ts]a mensagem
    Chamada de (voz|vídeo) perdida; Ce message a été supprimé; Vous avez supprimé ce message
    Appel (vocal|vidéo) manqué; Questo messaggio è stato eliminato; Hai eliminato questo messaggio
    (Chiamata vocale|Videochiamata) persa; Dit bericht is verwijderd
    (U|Je) (hebt|heeft) dit bericht verwijderd; Gemiste (spraak|video)oproep
    Данное сообщение удалено; Вы удалили данное сообщение; Пропущенный (аудио|видео)звонок
    Tato zpráva byla odstraněna; Tuto zprávu jste odstranil/a; Zmeškaný (video)?hovor
    Ta wiadomość została usunięta; Bu mesaj silindi; Bu mesajı sildiniz; Cevapsız \\w+ arama
    Pesan ini (telah )?dihapus; Anda (telah )?menghapus pesan ini
    تم حذف هذه الرسالة; أنت حذفت هذه الرسالة; لقد حذفت هذه الرسالة
    הודעה זו נמחקה; מחקת את ההודעה הזו
    このメッセージは削除されました; このメッセージを削除しました
    此[消訊]息已[删刪]除; 삭제된 메시지입니다
""")
ATTACHED = _any("""
    attached; angehängt; adjunto; anexado; joint; allegato; bijgevoegd; добавлен; přiložen; ekli
    terlampir; załącz
""")
EDITED = _any("""
    edit; bearbeitet; modifi; bewerkt; изменено; змінено; редаг; upraven; edytow; düzenlendi
    muokat; rediger; szerkeszt; επεξεργ; संपादित; แก้ไข; chỉnh sửa; 编辑; 編[輯集]; 수정
    تعديل; ویرایش; נערכה
""")
# What a notice may end in, after the name of the last person in it.
HINT = re.compile(r"\. (Tap|Tippe|Toca|Toque|Appuyez|Tocca|Tik|Нажмите|Ketuk)\b.* .*")
