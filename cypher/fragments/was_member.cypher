// @was_member(stay, epoch_number)
// Whether the MEMBER_OF edge `stay` covers an epoch: the person was in the room at that time.
(stay.first_epoch <= epoch_number <= coalesce(stay.last_epoch, epoch_number))
