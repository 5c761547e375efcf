<#import "/parts/text.ftl" as layout>
<@layout.page name=order.customerName! number=order.number>
${t("order-shipped.text", order.number)}

<@layout.goods lines/>
<#if carrier?? || trackingNumber?? || trackingUrl??>

</#if>
<#if carrier??>
${t("order-shipped.carrier", carrier)}
</#if>
<#if trackingNumber??>
${t("order-shipped.number", trackingNumber)}
</#if>
<#if trackingUrl??>
${t("order-shipped.track")}: ${trackingUrl}
</#if>
<#if !complete>

${t("order-shipped.rest")}
</#if>
<@layout.address order.address/>
</@layout.page>
